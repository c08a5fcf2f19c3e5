#!/usr/bin/env python3
"""growth.py BINARY: the time and peak memory of `analyze` as boards grow. Needs GNU time."""
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import random_board


def measure(binary, family, squares):
    with tempfile.TemporaryDirectory() as folder:
        board = Path(folder, "board.toml")
        jumps = [list(jump) for jump in random_board(family, squares, 1).items()]
        board.write_text(f"squares = {squares}\njumps = {jumps}\n")
        args = ["time", "-f", "%e %M", binary, "analyze", "--board", str(board), "--format", "json"]
        runs = [subprocess.run(args, capture_output=True, text=True, check=True) for _ in range(3)]
    return sorted(tuple(map(float, run.stderr.split()[-2:])) for run in runs)[1]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for family in ("far", "near"):
        for squares in (400, 4_000, 10_000, 40_000):
            seconds, kilobytes = measure(sys.argv[1], family, squares)
            print(f"{family:4} {squares:6,} squares {seconds:6.2f} s {kilobytes / 1024:5.0f} MB", flush=True)
