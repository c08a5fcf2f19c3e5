"""Lists of records, which can be read by row or by column."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._display import counted, html_table
from ._engine import Json
from ._errors import ArgumentError
from ._record import Record, Row

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

    # The places of some rows, or a truth for each.
    Rows = list[int] | NDArray[Any]

R = TypeVar("R", bound=Record)

_ROWS_SHOWN = 20
_LONGEST_CELL = 60
# Two such numbers and a slash would not fit.
_TOO_MANY_DIGITS = 10**29


class Table(Sequence[R]):
    """Rows of a result.

    `table[0]` is a row, `table["effect"]` is a column as a NumPy array, and `table.to_pandas()` is
    a DataFrame.
    """

    def __init__(self, row_type: type[R], columns: Mapping[str, Any]) -> None:
        self._row_type = row_type
        self._columns = columns

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return list(self._columns)

    def __len__(self) -> int:
        return len(next(iter(self._columns.values())))

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice | Rows) -> Table[R]: ...
    @overload
    def __getitem__(self, index: str) -> NDArray[Any]: ...
    def __getitem__(self, index: int | slice | Rows | str) -> R | Table[R] | NDArray[Any]:
        if isinstance(index, str):
            return self._column(index)
        if isinstance(index, list) or getattr(index, "ndim", 0) > 0:
            return self._picked(index)
        cells = {name: column[index] for name, column in self._columns.items()}
        if isinstance(index, slice):
            return Table(self._row_type, cells)
        return self._row_type({name: _plain(cell) for name, cell in cells.items()})

    def _picked(self, index: Any) -> Table[R]:
        import numpy as np

        if any(isinstance(name, str) for name in index[:1]):
            raise ArgumentError("a list picks rows; for several columns, use to_pandas()[[...]]")
        places = np.arange(len(self))[index]
        columns = {
            name: [_plain(cells[place]) for place in places]
            for name, cells in self._columns.items()
        }
        return Table(self._row_type, columns)

    def _column(self, name: str) -> NDArray[Any]:
        import numpy as np

        name = name.removesuffix("_")
        if name not in self._columns and name not in self._row_type._attributes:
            raise KeyError(f"there is no column {name!r}; the columns are {self.columns}")
        cells = self._columns[name] if name in self._columns else [None] * len(self)
        if isinstance(cells, np.ndarray):
            return cells.copy()
        cells = self._converted(name, cells)
        kinds = set(map(type, cells))
        if kinds <= {int} or kinds == {bool}:
            # An empty column may be of squares, which must serve as an index.
            return np.array(cells, dtype=None if kinds else int)
        if kinds <= {int, float, type(None)}:
            return np.array(cells, dtype=float)
        return np.fromiter(cells, dtype=object)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy as np

        return np.asarray(np.column_stack([self._column(name) for name in self._columns]), dtype)

    def _converted(self, name: str, cells: Any) -> Any:
        """The cells as a row gives them, so that the text of a fraction is a Fraction."""
        if not issubclass(self._row_type, Row):
            return cells
        return [self._row_type({name: cell})[name] for cell in cells]

    def to_pandas(self) -> pd.DataFrame:
        """The table as a DataFrame, where None is NaN. This needs pandas."""
        import pandas as pd

        return pd.DataFrame({name: self._column(name) for name in self._columns})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table | list):
            return NotImplemented
        return list(self) == list(other)

    def _head(self) -> list[list[str]]:
        columns = [
            self._converted(name, self._columns[name][:_ROWS_SHOWN]) for name in self.columns
        ]
        rows = [[_cell(value) for value in row] for row in zip(*columns, strict=True)]
        if len(self) > _ROWS_SHOWN:
            rows.append(["…"] * len(columns))
        return rows

    def __repr__(self) -> str:
        rows = [self.columns, *self._head()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, f"[{counted(len(self), 'row')}]"])

    def _repr_html_(self) -> str:
        return f"{html_table(self.columns, self._head())}<p>{counted(len(self), 'row')}</p>"


def _plain(cell: Any) -> Any:
    return cell.item() if hasattr(cell, "item") else cell


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    # A fraction that is cut short would say nothing of its size.
    if isinstance(value, Fraction) and max(value.as_integer_ratio()) >= _TOO_MANY_DIGITS:
        return f"≈{Decimal(value.numerator) / value.denominator:.6g}"
    text = str(value)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"


def table_of(row_type: type[R]) -> Callable[[list[Json]], Table[R]]:
    def convert(rows: list[Json]) -> Table[R]:
        names = dict.fromkeys(name for row in rows for name in row) or row_type._attributes
        return Table(row_type, {name: [row.get(name) for row in rows] for name in names})

    return convert
