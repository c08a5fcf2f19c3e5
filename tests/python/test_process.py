"""Threads, forks, Ctrl-C and the command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import chutes
from chutes import Game

COMMAND = Path(sysconfig.get_path("scripts")) / "chutes"
# Only a hang comes near this.
TIMEOUT = 60

unix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def figures(game):
    return game.mean(), game.analyze(players=2, exact=True), game.simulate(5000, seed=1)


def test_threads_get_their_own_answers():
    games = [Game("mini", die=f"d{sides}") for sides in range(3, 11)]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(figures, games)) == list(map(figures, games))


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_works_after_its_parent_has():
    games = [Game("mini"), Game("tiny", or_die="d2")]
    expected = list(map(figures, games))
    with multiprocessing.get_context("fork").Pool(2) as children:
        assert children.map_async(figures, games).get(TIMEOUT) == expected


@unix_only
@pytest.mark.parametrize(
    "call",
    [
        lambda game: game.simulate(2e10),
        lambda game: game.design(edits=5, mean=31.4, tolerance=0, seconds=3600),
        lambda game: game.replace(on_meet="swap").analyze(players=4),
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(classic, call):
    # The timer is Python code, so it cannot run unless the call lets go of the GIL.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call(classic)
    finally:
        timer.cancel()
    assert classic.analyze().turns.median == 32
    assert any(is_idle() for _ in range(TIMEOUT)), "the job is still running"


def is_idle():
    before = time.process_time()
    time.sleep(0.25)
    return time.process_time() - before < 0.01


def test_the_wheel_has_the_command():
    version = subprocess.run([COMMAND, "--version"], capture_output=True, text=True)
    assert version.stdout == f"chutes {chutes.__version__}\n"
    refused = subprocess.run([COMMAND, "analyze", "--board", "clasic"], capture_output=True)
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert subprocess.run([COMMAND, "dance"], capture_output=True).returncode == 2


@unix_only
def test_ctrl_c_ends_the_command():
    pipe = subprocess.PIPE
    with subprocess.Popen([COMMAND, "play"], stdin=pipe, stdout=pipe) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(TIMEOUT) == -signal.SIGINT


def test_only_to_pandas_needs_pandas():
    script = """
import sys
sys.modules["pandas"] = None
import chutes
game = chutes.Game(size=30, jumps={3: 22})
print(game.analyze().ladders["to"], len(game.simulate(7, each=True).each), game.matrix().shape)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[22] 7 (31, 31)\n"
