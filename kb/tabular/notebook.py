"""Draws headings, lines of text and rows as HTML for a notebook, whose theme styles the tables."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import islice

from whybase.printable import printable
from whybase.tabular.rows import Rows

# As many as pandas shows. A notebook saves its output, and a graph has many thousands of edges.
SHOWN_ROWS = 60
SHOWN_CELL_CHARACTERS = 500

# What opens a formula: "$", "\(", "\[" and "\begin". JupyterLab's MathJax pays no heed to the
# classes that ask it to keep out (jupyterlab#17935), but a formula cannot run across a tag.
_TEX_OPENING = re.compile(r"[$\\]")
_NO_MATHJAX = "tex2jax_ignore mathjax_ignore"


@dataclass(frozen=True)
class Heading:
    text: str


Block = Heading | str | Rows


def as_html(blocks: Iterable[Block]) -> str:
    lines = [line for block in blocks for line in _lines(block)]
    return "\n".join([f'<div class="{_NO_MATHJAX}">', *lines, "</div>"])


def _lines(block: Block) -> Iterator[str]:
    if isinstance(block, Heading):
        # Not <h4>, which would join the notebook's table of contents.
        yield f"<p><strong>{_text(block.text)}</strong></p>"
    elif isinstance(block, Rows):
        yield from _table(block)
    elif block:
        yield f"<p>{_text(block)}</p>"


def _table(rows: Rows) -> Iterator[str]:
    values = iter(rows.values)
    shown = list(islice(values, SHOWN_ROWS))
    if not shown:
        yield "<p>Nothing found.</p>"
        return
    sides = [
        "right" if any(type(cell) in (int, float) for cell in column) else "left"
        for column in zip(*shown, strict=True)
    ]

    def line(tag: str, cells: Iterable[object]) -> str:
        return "".join(
            f'<{tag} style="text-align:{side}">{_text(_cell(cell))}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )

    yield f'<table class="dataframe"><thead><tr>{line("th", rows.columns)}</tr></thead><tbody>'
    yield from (f"<tr>{line('td', row)}</tr>" for row in shown)
    yield "</tbody></table>"
    if more := sum(1 for _ in values):
        yield f"<p>The first {len(shown)} of {len(shown) + more:,} rows.</p>"


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.3g}" if abs(value) < 1 else f"{value:.2f}"
    # Whole numbers get no commas: some are years and ids.
    text = value.hex() if isinstance(value, bytes) else str(value)
    return text if len(text) <= SHOWN_CELL_CHARACTERS else f"{text[:SHOWN_CELL_CHARACTERS]}…"


def _text(text: str) -> str:
    return _TEX_OPENING.sub(r"<span>\g<0></span>", escape(printable(text)))
