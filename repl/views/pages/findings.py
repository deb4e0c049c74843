"""The sentences at the top of a page. Each says only what figures further down it show."""

from collections.abc import Sequence
from typing import NamedTuple

from whybase.answers.results import Answer, Answers, Comparison, Coverage, Event, Overview
from whybase.repl.output.terminal import counted, percent, share
from whybase.repl.views.pages.trend_charts import Chart, Charts

# A sentence that names more things than this is not taken in at a glance.
_NAMED = 3
# A cause leads only if it is in this share of the documents that explain its event.
_LEADING_SHARE = 0.1
# A smaller relative change in coverage is not mentioned as a possible reason for the trends.
_COVERAGE_DRIFT = 0.1
_CHANGES = {
    "rising": "Rising",
    "falling": "Falling",
    "higher": "Higher later on, though not steadily",
    "lower": "Lower later on, though not steadily",
}


class Finding(NamedTuple):
    topic: str
    sentences: list[str]


def of_overview(
    found: Overview, trends: Charts | None, comparison: Comparison | None
) -> list[Finding]:
    events = [event for event in found.events if not event.support.thin][:_NAMED]
    what = []
    if events:
        named = _with_documents([event.support for event in events])
        verb = "are" if events[1:] else "is"
        what = [f"Among events with a cause found, the commonest {verb} {named}."]
    elif found.events:
        what = [_too_thin("event")]
    why = [_why(event) for event in events]
    if causes := _firm(found.causes):
        why.append(f"Over all events, the {_most_found(causes, 'cause')}.")
    return _findings(
        {"Most common": what, "Why": why, **_changes_and_differences(trends, comparison)}
        | {"Coverage": [_coverage(found.coverage)]}
    )


def of_phrase(
    causes: Answers, effects: Answers, trends: Charts | None, comparison: Comparison | None
) -> list[Finding]:
    def commonest(found: Answers, noun: str) -> list[str]:
        if firm := _firm(found.answers):
            return [f"The {_most_found(firm, noun)}."]
        return [_too_thin(noun)] if found.answers else []

    why = commonest(causes, "cause")
    if causes.is_story and (earlier := _firm(causes.sequence)):
        why.append(f"Just before it, the documents most often tell of {_with_documents(earlier)}.")
    return _findings(
        {"Why": why, "What it leads to": commonest(effects, "effect")}
        | _changes_and_differences(trends, comparison)
    )


def _findings(topics: dict[str, list[str]]) -> list[Finding]:
    return [Finding(topic, sentences) for topic, sentences in topics.items() if sentences]


def _why(event: Event) -> str:
    name, firm = f"“{event.phrase}”", _firm(event.causes)[:2]
    if not firm:
        return f"For {name}, no cause was found more than twice."
    first = f"“{firm[0].phrase}” ({firm[0].documents:,} of {counted(event.documents, 'document')})"
    if firm[0].documents < _LEADING_SHARE * event.documents:
        return f"For {name}, the causes are many: the commonest is {first}."
    then = "".join(f" and “{cause.phrase}” ({cause.documents:,})" for cause in firm[1:])
    return f"For {name}, the leading {'causes are' if then else 'cause is'} {first}{then}."


def _coverage(coverage: Coverage) -> str:
    documents = counted(coverage.documents, "document")
    if not coverage.documents:
        return "There are no documents to read."
    if coverage.explained is None:
        return f"The file holds {counted(coverage.statements, 'statement')} from {documents}."
    found = f"whybase found a cause in {coverage.explained:,} of {documents}"
    if coverage.explained:
        found += f" ({share(coverage.explained, coverage.documents)})"
    if coverage.unknown:
        found += f", and read in {coverage.unknown:,} that a cause is unknown"
    return f"{found}. It misses some causes, so a count here may be too low."


def _changes_and_differences(
    trends: Charts | None, comparison: Comparison | None
) -> dict[str, list[str]]:
    return {
        "What is changing": _changes(trends) if trends else [],
        "What differs": _differences(comparison) if comparison else [],
    }


def _changes(trends: Charts) -> list[str]:
    span = f"{trends.periods[0]} to {trends.periods[-1]}"
    whole = trends.whole
    is_subject = whole.trend.kind == "mentions"
    rows = sorted(trends.rows, key=lambda chart: chart.trend.p or 0)
    rows = [whole] * is_subject + rows
    sentences = []
    for change, words in _CHANGES.items():
        if moved := [_moved(c) for c in rows if change in (c.trend.direction, c.trend.shift)]:
            more = [f"{len(moved) - _NAMED} more"] * (len(moved) > _NAMED)
            sentences.append(f"{words}: {_with_and(moved[:_NAMED] + more)}.")
    if sentences:
        sentences.append(f"These are shares of the earlier and of the later documents, {span}.")
    elif trends.tested:
        sentences.append(f"From {span}, nothing listed here rises or falls beyond chance.")
    else:
        sentences.append(f"There is too little from {span} to tell a trend from chance.")
    if peaks := [f"{_named(c)} in {c.trend.peak}" for c in rows if c.trend.peak][:_NAMED]:
        sentences.append(f"Unusually common: {_with_and(peaks)}.")
    earlier, later = whole.trend.halves or (0, 0)
    has_moved = whole.trend.direction or whole.trend.shift
    if not is_subject and has_moved and abs(later - earlier) >= _COVERAGE_DRIFT * earlier:
        sentences.append(
            f"The share in which any cause was found went from {percent(earlier)} to "
            f"{percent(later)}, so the way the documents are written may have changed too."
        )
    return sentences


def _named(chart: Chart) -> str:
    if chart.anchor is None:
        return chart.label
    role = {"cause": " as a cause", "sequence": " just before it"}.get(chart.trend.kind, "")
    return f"“{chart.label}”{role}"


def _moved(chart: Chart) -> str:
    halves = chart.trend.halves
    return _named(chart) + (f" ({percent(halves[0])} to {percent(halves[1])})" if halves else "")


def _differences(comparison: Comparison) -> list[str]:
    if not comparison.tested:
        return ["No cause is in enough documents to be tested."]
    other = f"where {comparison.against}" if comparison.against else "in the rest"
    places = f"where {comparison.where}", other
    sure = [row for row in comparison.answers if row.beyond_chance and not row.thin]
    sentences = []
    for side, place in enumerate(places):
        named = [
            f"“{row.phrase}” ({percent(row.rates[side])} against {percent(row.rates[1 - side])}"
            f"{', perhaps only for the length of the documents' * row.length_may_explain})"
            for row in sure
            if row.rates[side] > row.rates[1 - side]
        ]
        if named:
            sentences.append(f"Found more often as a cause {place}: {_with_and(named[:_NAMED])}.")
    return sentences or [
        f"No cause differs beyond chance between the documents {places[0]} and those {other}."
    ]


def _most_found(answers: Sequence[Answer], noun: str) -> str:
    subject = f"{noun}s found most often are" if answers[1:] else f"{noun} found most often is"
    return f"{subject} {_with_documents(answers)}"


def _too_thin(noun: str) -> str:
    return f"No {noun} rests on more than two statements, which is too little to rank them."


def _firm(answers: Sequence[Answer]) -> list[Answer]:
    return [answer for answer in answers if not answer.thin][:_NAMED]


def _with_documents(answers: Sequence[Answer]) -> str:
    first, *rest = answers
    named = [f"“{first.phrase}” ({counted(first.documents, 'document')})"]
    return _with_and(named + [f"“{answer.phrase}” ({answer.documents:,})" for answer in rest])


def _with_and(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if items[1:] else items[0]
