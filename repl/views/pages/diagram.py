"""Lays out a page's diagrams: causes on the left, joined by lines to what they lead to.

Only heights are fixed here. The lines stretch to the page's width, and labels wrap beside them.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from whybase.answers.results import Answer, Answers, Overview

# In pixels. A row has room for three lines of a label on a phone.
_ROW_HEIGHT, _ROW_GAP = 46, 14
_THICKEST, _THINNEST = 20, 1.5
# A line of fewer documents is never the thickest, so that a small count does not look large.
_WEIGHTY_DOCUMENTS = 10

# With more than these, a line cannot be followed from end to end.
_MAP_EVENTS, _MAP_CAUSES, _MAP_LINES, _LINES_TO_AN_EVENT = 8, 10, 18, 4
_CAUSAL_LINES, _SEQUENCE_LINES = 7, 3
_UNTANGLING_PASSES = 4

UNKNOWN = "cause said to be unknown"


@dataclass(frozen=True)
class End:
    label: str
    kind: str  # causes, effects, unknown or sequence; or "subject", the phrase asked about
    anchor: str | None = None  # the id of its row further down the page
    documents: int | None = None


@dataclass(frozen=True)
class Flow:
    left: End
    right: End
    kind: str
    anchor: str
    documents: int


@dataclass(frozen=True)
class Node:
    end: End
    height: float
    thickness: float  # of all its lines together


@dataclass(frozen=True)
class Line:
    flow: Flow
    path: str  # from x = 0 to 100
    thickness: float


@dataclass(frozen=True)
class Diagram:
    height: float
    left: list[Node]
    right: list[Node]
    lines: list[Line]


def cause_map(overview: Overview) -> Diagram | None:
    """The main events and their leading causes. Thin links are not drawn."""
    flows = _main_flows(overview)
    if not flows:
        return None
    left = list(dict.fromkeys(flow.left for flow in flows))
    right = list(dict.fromkeys(flow.right for flow in flows))
    for _ in range(_UNTANGLING_PASSES):
        right = _untangled(right, left, flows)
        left = _untangled(left, right, flows)
    return _lay_out(flows, left, right, max(flow.documents for flow in flows))


def bow_tie(causes: Answers, effects: Answers) -> list[Diagram]:
    """What leads to the phrase and what it leads to, on one scale. Thin answers are not drawn."""
    sides = [flows for found in (causes, effects) if (flows := _flows_of(found))]
    most = max((flow.documents for flows in sides for flow in flows), default=0)
    return [
        _lay_out(
            flows,
            list(dict.fromkeys(flow.left for flow in flows)),
            list(dict.fromkeys(flow.right for flow in flows)),
            most,
        )
        for flows in sides
    ]


def _main_flows(overview: Overview) -> list[Flow]:
    """Every event's first cause, and then the heaviest of the rest that there is room for."""
    firsts: list[Flow] = []
    others: list[Flow] = []
    for rank, event in enumerate(overview.events, 1):
        if len(firsts) == _MAP_EVENTS:
            break
        end = End(event.phrase, "effects", f"event-{rank}", event.documents)
        flows = [
            Flow(End(cause.phrase, "causes"), end, "causes", f"event-{rank}-{at}", cause.documents)
            for at, cause in _firm(event.causes, _LINES_TO_AN_EVENT)
        ]
        firsts += flows[:1]
        others += flows[1:]
    kept = firsts
    for flow in sorted(others, key=lambda flow: -flow.documents):
        if len(kept) < _MAP_LINES and len({flow.left, *(f.left for f in kept)}) <= _MAP_CAUSES:
            kept.append(flow)
    return kept


def _flows_of(found: Answers) -> list[Flow]:
    side, subject = found.question, End(found.phrase, "subject")
    ends = [
        End(answer.phrase, side, f"{side}-{at}", answer.documents)
        for at, answer in _firm(found.answers, _CAUSAL_LINES)
    ]
    sequence = [
        End(answer.phrase, "sequence", f"{side}-sequence-{at}", answer.documents)
        for at, answer in _firm(found.sequence, _SEQUENCE_LINES)
    ]
    if (ends or sequence) and found.unknown and not found.unknown.thin:
        ends.append(End(UNKNOWN, "unknown", f"{side}-unknown", found.unknown.documents))
    flows = []
    for end in ends + sequence:
        left, right = (end, subject) if side == "causes" else (subject, end)
        flows.append(Flow(left, right, end.kind, end.anchor or "", end.documents or 0))
    return flows


def _firm(answers: Sequence[Answer], limit: int) -> list[tuple[int, Answer]]:
    """The first few that are not thin, each with the number of its row."""
    return [(at, answer) for at, answer in enumerate(answers, 1) if not answer.thin][:limit]


def _untangled(ends: list[End], opposite: list[End], flows: list[Flow]) -> list[End]:
    """The ends, sorted by the weighted mean place of those they join, so that few lines cross."""

    def mean_place(end: End) -> float:
        joined = [(f.right if f.left == end else f.left, f) for f in flows if end in _ends(f)]
        total = sum(flow.documents for _, flow in joined)
        return sum(opposite.index(other) * flow.documents for other, flow in joined) / total

    return sorted(ends, key=mean_place)


def _ends(flow: Flow) -> tuple[End, End]:
    return flow.left, flow.right


def _lay_out(flows: list[Flow], left: list[End], right: list[End], most: int) -> Diagram:
    """A line of `most` documents is the thickest. The shorter side is spread to match the other."""
    flows = sorted(flows, key=lambda flow: (left.index(flow.left), right.index(flow.right)))
    most = max(most, _WEIGHTY_DOCUMENTS)
    thicknesses = [round(max(_THICKEST * flow.documents / most, _THINNEST), 1) for flow in flows]
    bundles: dict[End, float] = defaultdict(float)
    for flow, thickness in zip(flows, thicknesses, strict=True):
        for end in _ends(flow):
            bundles[end] += thickness
    needed = {end: max(_ROW_HEIGHT, bundle + _ROW_GAP) for end, bundle in bundles.items()}
    height = max(sum(needed[end] for end in side) for side in (left, right))
    columns, next_top = [], {}  # where each end's next line begins
    for side in (left, right):
        spare = (height - sum(needed[end] for end in side)) / len(side)
        nodes = [Node(end, needed[end] + spare, bundles[end]) for end in side]
        for node, bottom in zip(nodes, accumulate(node.height for node in nodes), strict=True):
            next_top[node.end] = bottom - (node.height + node.thickness) / 2
        columns.append(nodes)
    lines = []
    for flow, thickness in zip(flows, thicknesses, strict=True):
        start, finish = (round(next_top[end] + thickness / 2, 1) for end in _ends(flow))
        lines.append(Line(flow, f"M0 {start} C50 {start} 50 {finish} 100 {finish}", thickness))
        for end in _ends(flow):
            next_top[end] += thickness
    return Diagram(round(height, 1), columns[0], columns[1], lines)
