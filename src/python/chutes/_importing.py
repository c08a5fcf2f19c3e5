"""Other ways to come by a game."""

from pathlib import Path

from . import _files as files
from . import _values as values
from ._boards import BUILT_IN, Size
from ._boards import size as read_size
from ._engine import ask
from ._errors import ArgumentError
from ._files import FilePath
from ._game import restore
from ._held import Origin
from ._record import Key
from ._results import GameResult


class Import(GameResult):
    """The answer of `import_board`. Its `game` is the guess, which you should check."""

    found = Key[list[str]]("What was found, and where.")
    assumed = Key[list[str]]("What was assumed.")
    skipped = Key[list[tuple[int, str]]](
        "The number and the text of each line with numbers that were not used.",
        lambda lines: list(map(tuple, lines)),
    )

    def _gist(self) -> str:
        return "; ".join(self.found)


def boards() -> dict[str, str]:
    """The name and the description of each built-in board."""
    return dict(BUILT_IN)


def import_board(
    path: FilePath | None = None, *, text: str | None = None, size: Size | None = None
) -> Import:
    """Guess the board in a program, a snippet in any language, or a notebook.

    Give a file's `path`, or the `text` itself. `size` replaces any size that is found.

    >>> import_board(text="ladders = {4: 25}; snakes = {27: 5}", size=30).game.jumps
    {4: 25, 27: 5}
    """
    if (path is None) == (text is None):
        raise ArgumentError("import_board takes either a path or text")
    inputs: tuple[Path, ...] = ()
    if text is None:
        inputs = (files.as_path("path", path).absolute(),)
        source = files.read(files.as_path("path", path))
    else:
        source = {"file": "imported", "text": values.text("text", text)}
    grid = None if size is None else read_size("size", size)
    answer = ask("import", {**source, "size": grid, "words": True})
    guess = {key: answer["result"][key] for key in ("board", "rules")}
    return Import(answer, restore(guess, Origin(inputs, may_replace_files=False)))
