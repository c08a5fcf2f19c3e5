"""Pictures, documents, and the HTML that a notebook shows."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from . import _native
from ._engine import Json
from ._files import FilePath, as_path

# For a document from an older pickle, which does not say what it holds.
_ANY_TEXT = ("csv", "html", "json", "md", "tex", "toml", "txt")


class Picture:
    """A board or a chart. A notebook shows it, and `save` writes it to a file."""

    # Older pickles have none of these.
    _inputs: Sequence[Path] = ()
    _pieces: str | None = None
    _font: Path | None = None

    def __init__(
        self,
        svg: str,
        inputs: Sequence[Path] = (),
        pieces: str | None = None,
        font: FilePath | None = None,
    ) -> None:
        self._svg = svg
        self._inputs = inputs
        self._pieces = pieces
        self._font = None if font is None else as_path("font", font).absolute()

    @property
    def svg(self) -> str:
        """The picture as SVG."""
        return self._svg

    @property
    def pieces(self) -> "Picture | None":
        """The page of counters and dice alone, if it was asked for."""
        if self._pieces is None:
            return None
        return Picture(self._pieces, self._inputs, font=self._font)

    def save(self, path: FilePath) -> None:
        """Write the picture to an .svg, .png or .pdf file. Only a PDF holds its pieces too."""
        file = as_path("path", path)
        _native.save_picture(file, self._inputs, self._svg, self._pieces, self._font)

    def __repr__(self) -> str:
        return "<chutes.Picture: show it in a notebook, or save(path)>"

    def _repr_svg_(self) -> str:
        return self._svg


class Document(str):
    """A string that a notebook shows as it should look, and that `save` writes to a file."""

    _extensions: Sequence[str]
    _inputs: Sequence[Path]
    _may_edit: bool

    def __new__(
        cls,
        text: str,
        extensions: Sequence[str] = _ANY_TEXT,
        inputs: Sequence[Path] = (),
        may_edit: bool = False,
    ) -> "Document":
        document = super().__new__(cls, text)
        document._extensions = extensions
        document._inputs = inputs
        document._may_edit = may_edit
        return document

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self._extensions, self._inputs, self._may_edit

    def save(self, path: FilePath) -> None:
        """Write the text to a file, in UTF-8. Its extension must suit what it holds."""
        file = as_path("path", path)
        _native.save(file, self._extensions, self._inputs, self._may_edit, self.encode())

    def __repr__(self) -> str:
        return str(self)


class Markdown(Document):
    def _repr_markdown_(self) -> str:
        return _without_mathematics(f"\n\n{self}\n")


class Page(Document):
    def __repr__(self) -> str:
        return "<chutes.Document: a page of HTML; show it in a notebook, or save(path)>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook.
        style = "width:100%;height:40em;border:0"
        # Its links would otherwise lead to the notebook's own address.
        page = escape(self.replace('<a href="#', '<a href="about:srcdoc#'))
        stand_in = "Trust this notebook to see the report."
        return (
            f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}">{stand_in}</iframe>'
        )


def html_table(headers: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def line(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', headers)}</thead><tbody>{body}</tbody></table>"


_BLOCKS = {
    "lead": "<p><strong>{}</strong></p>",
    "note": "<p><small>{}</small></p>",
    "item": '<p style="margin-left:2em;overflow-wrap:anywhere">{}</p>',
}


def html_blocks(blocks: Iterable[Json]) -> str:
    """The library's words about a result."""
    parts = []
    for block in blocks:
        [(kind, content)] = block.items()
        if kind == "table":
            parts.append(html_table(content["headers"], content["rows"]))
        else:
            parts.append(_BLOCKS.get(kind, "<p>{}</p>").format(escape(content)))
    return _without_mathematics("".join(parts))


def _without_mathematics(markup: str) -> str:
    """Keep Jupyter from reading the dollar signs in a name or a label as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
