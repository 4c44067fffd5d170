"""Times whole processes, and builds the programs to be timed."""

import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
FEWER_THAN_ASKED = 3
Command = list[str | Path]


@dataclass(frozen=True)
class Figure:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: object) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def build(program: str) -> Path:
    """The release build of `pokecorpus`, `library` or `peers`."""
    peers = ["--manifest-path", "benches/peers/Cargo.toml", "--example", "peers"]
    arguments = peers if program == "peers" else ["--bin", "pokecorpus", "--bench", "library"]
    command = ["cargo", "build", "--release", "--locked", "--message-format=json", *arguments]
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    built = [message for message in map(json.loads, messages) if message.get("executable")]
    return next(Path(message["executable"]) for message in built if message["target"]["name"] == program)


def output(command: Command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def once(command: Command) -> float:
    """Seconds from start to exit, with the output going into a pipe."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0) as process:
        while process.stdout and process.stdout.read(1 << 16):
            pass
    if process.returncode not in (0, FEWER_THAN_ASKED):
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start


def measure(command: Command, budget: float = 1.0) -> Figure:
    """The median of as many runs as fit in `budget` seconds, after one that gives the peak memory."""
    with tempfile.NamedTemporaryFile("r") as report:
        first = once(["time", "--quiet", "--format=%M", f"--output={report.name}", *command])
        megabytes = int(report.read()) * 1024 / 1e6
    times = [once(command) for _ in range(min(int(budget / first), 200))]
    return Figure(statistics.median(times or [first]), megabytes)
