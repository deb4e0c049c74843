"""Lays out the report's diagram: causes flow in from the left, and effects out to the right."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from whybase.answers.results import Answers

# In the SVG's own units, which are pixels at full size.
WIDTH = 960
_LABEL_WIDTH = 260
_HUB_WIDTH = 160
_ROW_HEIGHT = 42
_WIDEST_RIBBON = 32
_RIBBON_GAP = 5
_DIGIT_WIDTH = 9
_LABEL_CHARACTERS = 25
_HUB_CHARACTERS = 14

# More ribbons than these, on one side, cannot be told apart.
_STATED_RIBBONS = 7
_SEQUENCE_RIBBONS = 3


@dataclass(frozen=True)
class Ribbon:
    kind: str  # causes, effects, unknown or sequence
    anchor: str  # the id of its row further down the page
    lines: list[str]
    support: int
    path: str
    thickness: float
    x: float  # of its outer end
    y: float
    outward: int  # -1 on the left, 1 on the right


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    hub_width: float
    hub_height: float
    hub_lines: list[str]
    figure_width: float  # between a ribbon's end and its label
    ribbons: list[Ribbon]


@dataclass(frozen=True)
class _Flow:
    kind: str
    anchor: str
    label: str
    support: int


def lay_out(causes: Answers, effects: Answers) -> Diagram | None:
    """The origin is the centre of the hub. A ribbon's thickness is in proportion to its support."""
    sides = {-1: list(_flows(causes)), 1: list(_flows(effects))}
    if not any(sides.values()):
        return None
    most = max(flow.support for side in sides.values() for flow in side)
    scale = _WIDEST_RIBBON / most
    ribbons, bundles = [], []
    for outward, flows in sides.items():
        thicknesses = [max(flow.support * scale, 1.5) for flow in flows]
        bundles.append(sum(thicknesses) + _RIBBON_GAP * (len(flows) - 1))
        outer, inner = outward * (WIDTH / 2 - _LABEL_WIDTH), outward * _HUB_WIDTH / 2
        middle, top = (outer + inner) / 2, -bundles[-1] / 2
        for row, (flow, thickness) in enumerate(zip(flows, thicknesses, strict=True)):
            y, joins = (row - (len(flows) - 1) / 2) * _ROW_HEIGHT, round(top + thickness / 2, 1)
            path = f"M{outer} {y} C{middle} {y} {middle} {joins} {inner} {joins}"
            lines = _wrapped(flow.label, _LABEL_CHARACTERS, 2)
            ribbons.append(
                Ribbon(
                    flow.kind, flow.anchor, lines, flow.support, path, thickness, outer, y, outward
                )
            )
            top += thickness + _RIBBON_GAP
    hub_height = max(*bundles, 70) + 24
    height = max(_ROW_HEIGHT * max(map(len, sides.values())), hub_height) + 8
    hub_lines = _wrapped(causes.phrase, _HUB_CHARACTERS, 4)
    figure_width = _DIGIT_WIDTH * (len(f"{most:,}") + 2)
    return Diagram(WIDTH, height, _HUB_WIDTH, hub_height, hub_lines, figure_width, ribbons)


def _flows(found: Answers) -> Iterator[_Flow]:
    side = found.question
    for rank, answer in enumerate(found.answers[:_STATED_RIBBONS], 1):
        yield _Flow(side, f"{side}-{rank}", answer.phrase, answer.documents)
    if found.unknown:
        yield _Flow(
            "unknown", f"{side}-unknown", "cause said to be unknown", found.unknown.documents
        )
    for rank, answer in enumerate(found.sequence[:_SEQUENCE_RIBBONS], 1):
        yield _Flow("sequence", f"{side}-sequence-{rank}", answer.phrase, answer.documents)


def _wrapped(text: str, width: int, lines: int) -> list[str]:
    return textwrap.wrap(text, width, max_lines=lines, placeholder="…")
