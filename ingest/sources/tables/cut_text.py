"""A narrative that an old database cuts into columns of one width: NARR1, NARR2 and so on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

_NUMBERED = re.compile(r"(.*[^\W\d_])[ _]?(\d\d?)")
_NARRATIVE = re.compile("narr|desc|text|remark|comment|note|summary|detail", re.IGNORECASE)
_MIN_WIDTH = 20
# A piece that was cut between words falls this far short of the width.
_FULL_SHARE = 0.7
# Under any other name than a narrative's, it takes this many pieces of exactly the width.
_MIN_EXACT_PIECES = 3


class Trimmed(str):
    """A cell without the spaces around it, which only a cut narrative needs back."""

    raw: str


def trimmed(raw: str) -> str:
    if len(cell := raw.strip()) == len(raw):
        return raw
    cell = Trimmed(cell)
    cell.raw = raw
    return cell


class CutText(NamedTuple):
    name: str
    columns: list[str]
    cuts_words: bool  # at exactly the width, and not between words
    width: int

    def joined(self, record: Mapping[str, Any]) -> str:
        pieces = _pieces(record, self.columns)
        width = max(self.width, *map(len, pieces))
        # A shorter piece has lost the space at its end.
        return "".join(
            p if self.cuts_words and len(p) == width else f"{p} " for p in pieces
        ).strip()


def cut_texts(names: Iterable[str], sample: Sequence[Mapping[str, Any]]) -> list[CutText]:
    series: dict[str, dict[int, str]] = defaultdict(dict)
    for name in names:
        if numbered := _NUMBERED.fullmatch(name):
            series[numbered[1]][int(numbered[2])] = name
    found = (
        _as_cut_text(stem, [numbered[n] for n in sorted(numbered)], sample)
        for stem, numbered in series.items()
        if len(numbered) > 1
    )
    return list(filter(None, found))


def _as_cut_text(
    stem: str, columns: list[str], sample: Sequence[Mapping[str, Any]]
) -> CutText | None:
    """The columns as one narrative, if a piece is full wherever the next one is used.

    That tells them from separate answers, such as Q1 and Q2.
    """
    rows = [_pieces(record, columns) for record in sample]
    width = max(len(piece) for row in rows for piece in row)
    continued = [piece for row in rows for piece, following in pairwise(row) if following.strip()]
    full = sum(len(piece) >= _FULL_SHARE * width and piece[-1:] != "." for piece in continued)
    exact = [piece for piece in continued if len(piece) == width]
    is_likely = bool(_NARRATIVE.search(stem)) or len(set(exact)) >= _MIN_EXACT_PIECES
    if width < _MIN_WIDTH or not is_likely or full < _FULL_SHARE * len(continued):
        return None
    return CutText(stem, columns, 2 * len(exact) >= len(continued), width)


def _pieces(record: Mapping[str, Any], columns: list[str]) -> list[str]:
    cells = map(record.get, columns)
    return [getattr(cell, "raw", cell) if isinstance(cell, str) else "" for cell in cells]
