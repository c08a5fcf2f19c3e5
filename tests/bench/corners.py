#!/usr/bin/env python3
"""corners.py BINARY [WORD...]: time the jobs at the edges of the limits, beside a plain large one.

The plain job is `analyze` on 10,000 squares with a d6. Words pick jobs by their names.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from compare import random_board

PLAIN = "analyze --board far.toml"
JOBS = {
    "d1000 on 300 squares": "analyze --board blank --size 300 --die d1000",
    "d1000 on 1,000 squares": "analyze --board blank --size 1000 --die d1000",
    "play, four players, far": "play --auto --players 4 --seed 1 --board far.toml",
    "analyze, near": "analyze --board near.toml",
    "play, four players, near": "play --auto --players 4 --seed 1 --board near.toml",
    "report, 10,000 squares": "report --board far.toml --seed 1",
    "report, 50,000 squares": "report --board largest.toml --seed 1",
    "5,000 chutes of any length": "analyze --board chutes-50000.toml",
    "5,000 chutes of up to 500": "analyze --board chutes-500.toml",
    "5,000 chutes of up to 50": "analyze --board chutes-50.toml",
}


def chutes_only(longest):
    rng = random.Random(1)
    jumps = dict.fromkeys(rng.sample(range(2, 50_000), 5_000))
    for start in jumps:
        end = start
        while end in jumps:
            end = rng.randint(max(0, start - longest), start - 1)
        jumps[start] = end
    return jumps


def write_boards(folder):
    boards = {
        "far": (10_000, random_board("far", 10_000, 1)),
        "near": (10_000, random_board("near", 10_000, 1)),
        "largest": (50_000, random_board("far", 50_000, 1)),
    }
    boards |= {f"chutes-{longest}": (50_000, chutes_only(longest)) for longest in (50, 500, 50_000)}
    for name, (squares, jumps) in boards.items():
        pairs = [list(jump) for jump in jumps.items()]
        Path(folder, f"{name}.toml").write_text(f"squares = {squares}\njumps = {pairs}\n")


def measure(binary, job, folder):
    """The least seconds of a few runs, or of one if it is long, and the bytes written."""
    times = []
    while len(times) < 5 and sum(times) < 5:
        start = time.perf_counter()
        run = subprocess.run([binary, *job.split()], cwd=folder, capture_output=True, check=True)
        times.append(time.perf_counter() - start)
    return min(times), len(run.stdout)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    binary = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        write_boards(folder)
        plain, _ = measure(binary, PLAIN, folder)
        print(f"{'the plain job':28} {plain:6.2f} s")
        for name, job in JOBS.items():
            if all(word in name for word in sys.argv[2:]):
                seconds, size = measure(binary, job, folder)
                ratio = f"{seconds / plain:6.1f} times"
                print(f"{name:28} {seconds:6.2f} s {ratio} {size / 1e6:5.2f} MB", flush=True)
