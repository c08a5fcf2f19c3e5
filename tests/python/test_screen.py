"""The screen of `play`, driven through a terminal of the test's own."""

import os
import select
import shlex
import signal
import subprocess
import sys

import pytest

termios = pytest.importorskip("termios")

BOARD = "--board blank --size 10 --jump 4:9"
# Only a hang comes near this.
TIMEOUT = 60


class Screen:
    def __init__(self, flags, term):
        self.keyboard, self.terminal = os.openpty()
        self.modes = termios.tcgetattr(self.terminal)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "chutes", "play", *BOARD.split(), *shlex.split(flags)],
            stdin=self.terminal,
            stdout=self.terminal,
            stderr=self.terminal,
            env={**os.environ, "TERM": term, "NO_COLOR": "1"},
            start_new_session=True,
        )

    def press(self, keys, until):
        os.write(self.keyboard, keys.encode())
        drawn = b""
        while until.encode() not in drawn:
            assert select.select([self.keyboard], [], [], TIMEOUT)[0], drawn
            drawn += os.read(self.keyboard, 4096)

    def ends_with(self, status):
        assert self.process.wait(TIMEOUT) == status
        assert termios.tcgetattr(self.terminal) == self.modes


@pytest.fixture
def play():
    screens = []

    def start(flags="", term="xterm"):
        screens.append(Screen(flags, term))
        screens[-1].press("", until="Press Enter")
        return screens[-1]

    yield start
    for screen in screens:
        screen.process.kill()
        screen.process.wait()
        os.close(screen.keyboard)
        os.close(screen.terminal)


def test_a_roll_is_typed_taken_back_and_played_again(play):
    screen = play("--names Red,Blue")
    screen.press("h", until="Be the first to reach square 10!")
    screen.press("x", until="Red, your go!")
    screen.press("7\r", until="never rolls 7")
    screen.press("2\r", until="Blue, your go!")
    screen.press("u", until="taken back")
    screen.press("4\r", until="Blue, your go!")
    screen.press("q", until="--at 9,0")
    screen.ends_with(0)


def test_a_face_is_typed_in_words_whose_letters_are_no_commands(play):
    screen = play("--names Red,Blue --at 6,1 --die '1,2,back 2,next blue' --paint blue:8")
    screen.press("back 2\r", until="Blue, your go!")
    screen.press("next blue\r", until="Red, your go!")
    # Going back from 6 ends at the foot of the ladder.
    screen.press("x\x04", until="--at 9,8")
    screen.ends_with(0)


def test_what_is_typed_is_played_or_refused_and_never_dropped(play):
    screen = play("--names Red,Blue --optional-ladders")
    for slip in ["-2", "3 4", "six"]:
        screen.press(f"{slip}\r", until="That is not a roll")
        screen.press("\x0c\x7f", until="u undo")
    screen.press("4\r", until="Climb from 4 to 9?")
    screen.press("3\rn", until="Blue, your go!")
    screen.press("xq", until="--at 4,0")


def test_a_word_takes_back_no_roll_and_makes_none(play):
    screen = play("--names Red,Blue --optional-ladders")
    screen.press("4\r", until="Climb from 4 to 9?")
    screen.press("no\r", until="That is not a roll")
    screen.press("\x0c\x7f", until="u undo")
    screen.press("four\r", until="That is not a roll")
    screen.press("q", until="--at 4,0 --next 2")


def test_a_ladder_is_declined_and_the_game_is_won(play):
    screen = play("--optional-ladders")
    screen.press("4\r", until="Climb from 4 to 9?")
    screen.press("n", until="Your go!")
    # From the top of the ladder, this roll would be past the goal.
    screen.press("6\r", until="Hooray!")
    screen.press("\r", until="Seed")
    screen.ends_with(0)


def test_ctrl_c_gives_the_terminal_back_and_keeps_the_game(play):
    screen = play("--names Red,Blue")
    screen.press("2\r", until="Blue, your go!")
    screen.press("\x03", until="--at 2,0")
    screen.ends_with(130)


@pytest.mark.parametrize(
    ("number", "term", "prompt"),
    [(signal.SIGTERM, "xterm", "Blue, your go!"), (signal.SIGINT, "dumb", "Blue: Press")],
)
def test_a_signal_ends_the_program_once_the_game_is_told(play, number, term, prompt):
    screen = play("--names Red,Blue", term)
    screen.press("2\r", until=prompt)
    screen.process.send_signal(number)
    screen.press("", until="--at 2,0")
    screen.ends_with(-number)


def test_a_roll_counts_though_its_piece_was_still_moving(play):
    screen = play("--names Red,Blue")
    screen.press("4\r", until="Here we go")
    screen.press("\x03", until="--at 9,0")


def test_rules_that_do_not_fit_are_on_the_next_page(play):
    rules = "--or-die d4 --roll-again 6 --three-in-a-row undo --overshoot bounce --on-meet bump"
    screen = play(f"--players 2 --special 7:miss --optional-ladders {rules} --seed 77")
    screen.press("h", until="1 of 2")
    screen.press("\x1b[B", until="Seed 77.")


def test_a_long_prompt_is_whole(play):
    screen = play("--names Annabella,Bo --die 1,2,3,4,5,6,7,miss --or-die 0:99,1")
    # Only the prompt for the worse die has these words. They lie past the 80th column.
    screen.press("\t", until=",miss is best.")


def test_turns_that_pass_before_the_first_roll_are_told(play):
    screen = play("--names Red,Blue --special 7:miss --at 7,2 --owed 1,0")
    screen.press("\x0c", until="Red, turn 1: misses")
