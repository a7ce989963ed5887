"""Starts Yose and KataGo with a net, and speaks GTP to them."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

KATAGO_CONFIG = """\
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
rules = chinese
numSearchThreads = 1
ponderingEnabled = false
"""


class Engine:
    """One running GTP engine."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def ask(self, command: str) -> str:
        """Returns the reply to a command, or stops the program if it fails."""
        to_engine, from_engine = self.process.stdin, self.process.stdout
        assert to_engine is not None
        assert from_engine is not None
        to_engine.write(command + "\n")
        to_engine.flush()
        reply = ""
        while (line := from_engine.readline()).strip() or (line and not reply):
            reply += line.lstrip("\r\n")
        if not reply.startswith("="):
            raise SystemExit(f"{self.process.args!r}: {command}: {reply or 'it has stopped'}")
        return reply[1:].strip()


@contextmanager
def started(command: list[str], quiet: bool = False) -> Iterator[Engine]:
    """Runs an engine until the block ends."""
    pipe, errors = subprocess.PIPE, subprocess.DEVNULL if quiet else None
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=errors, text=True) as process:
        try:
            yield Engine(process)
        finally:
            process.kill()


@contextmanager
def katago_command(katago: str, job: str, net: str) -> Iterator[list[str]]:
    """The command line of a KataGo with one thread that writes no logs."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "katago.cfg"
        config.write_text(KATAGO_CONFIG, encoding="utf-8")
        yield [katago, job, "-config", str(config), "-model", net]
