"""Writes a tiny net in the format of KataGo's human-imitation nets, with random weights."""

import random
import struct
import sys
from pathlib import Path

WIDTH = 16


class Writer:
    """A model file of version 15, layer by layer."""

    def __init__(self) -> None:
        self.file = bytearray()
        self.chance = random.Random(1)

    def say(self, words: str) -> None:
        self.file += (words.replace(" ", "\n") + "\n").encode()

    def weights(self, count: int, centre: float, spread: float) -> None:
        values = [centre + self.chance.uniform(-spread, spread) for _ in range(count)]
        self.file += b"@BIN@" + struct.pack(f"<{count}f", *values) + b"\n"

    def conv(self, side: int = 1, inputs: int = WIDTH, outputs: int = WIDTH) -> None:
        self.say(f"conv {side} {side} {inputs} {outputs} 1 1")
        self.weights(side * side * inputs * outputs, 0, 2 / side / inputs**0.5)

    def matrix(self, inputs: int = WIDTH, outputs: int = WIDTH) -> None:
        self.say(f"matrix {inputs} {outputs}")
        self.weights(inputs * outputs, 0, 2 / inputs**0.5)

    def dense(self, inputs: int, outputs: int = WIDTH, is_hidden: bool = True) -> None:
        self.matrix(inputs, outputs)
        self.say(f"bias {outputs}")
        self.weights(outputs, 0, 0.3)
        if is_hidden:
            self.say("activation ACTIVATION_MISH")

    def norm(self) -> None:
        self.say(f"norm {WIDTH} 0.001 1 1")
        for centre in [0, 1, 1, 0]:
            self.weights(WIDTH, centre, 0.3)
        self.say("activation ACTIVATION_MISH")


def write(path: Path) -> None:
    net = Writer()
    net.say("random-human 15 22 19 20 20 20 20 40 0.25 150 1 0 0 0 0 0 0 0")
    net.say(f"trunk 1 {WIDTH} {WIDTH} {WIDTH} {WIDTH} {WIDTH} 0 0 0 0 0 0")
    net.conv(3, 22)
    net.matrix(19)
    net.say("facts 192")
    net.dense(192, 24)
    net.dense(24, 20)
    net.matrix(20)
    net.say("ordinary_block block")
    for _ in range(2):
        net.norm()
        net.conv(3)
    net.norm()

    net.say("policy")
    net.conv()
    net.conv()
    net.norm()
    net.matrix(3 * WIDTH)
    net.norm()
    net.conv(outputs=2)
    net.dense(3 * WIDTH)
    net.matrix(outputs=2)

    net.say("value")
    net.conv()
    net.norm()
    net.dense(3 * WIDTH)
    net.dense(WIDTH, 3, is_hidden=False)
    net.dense(WIDTH, 6, is_hidden=False)
    net.conv(outputs=1)
    path.write_bytes(net.file)


if __name__ == "__main__":
    write(Path(sys.argv[1]))
