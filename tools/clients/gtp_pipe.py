"""The least GTP client that the checks in this folder need."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO


class Engine:
    """A running engine."""

    def __init__(self, pid: int, commands: IO[str], replies: IO[str]) -> None:
        self.pid = pid
        self.commands = commands
        self.replies = replies

    def send(self, command: str) -> None:
        self.commands.write(command + "\n")
        self.commands.flush()

    def line(self) -> str:
        line = self.replies.readline()
        if not line:
            raise SystemExit("the engine has ended")
        return line.strip()

    def ask(self, command: str) -> str:
        """The answer to a command that must succeed."""
        self.send(command)
        reply = "\n".join(iter(self.line, ""))
        if not reply.startswith("="):
            raise SystemExit(f"{command}: {reply}")
        return reply[1:].strip()

    def vertices(self, command: str) -> set[str]:
        return set(self.ask(command).upper().split()) - {"PASS"}


@contextmanager
def started(command: Sequence[str]) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        yield Engine(process.pid, process.stdin, process.stdout)
