"""Draws what an answer rests on: its coverage, what counted as the question, and what did not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.answers.questions.command_lines import command_line
from whybase.answers.results import narrowing
from whybase.repl.output.terminal import HEADING, QUIET, counted, pastable, share
from whybase.repl.views.tallies import Tallies

if TYPE_CHECKING:
    from whybase.answers import Answer, Answers, Comparison, Coverage, Sketch
    from whybase.answers.results import CountedWord

THIN_LEGEND = "thin: it rests on one or two statements."
_MOST_NEAR_WORDS = 5
_NEARBY = {
    "opposite": "Its opposite, counted apart:",
    "larger": "A much larger set lies just outside:",
}


def coverage_lines(coverage: Coverage, sought: str, side: str = "") -> Iterator[RenderableType]:
    """How many documents mention the phrase, and how many give `sought`, such as "a cause".

    `side` is "before" or "after", where a sequence is shown too.
    """
    searched = counted(coverage.documents, "document")
    if coverage.mentions is not None:
        yield Text.assemble("  ", _figure(coverage.mentions), f" of {searched} mention it")
    if coverage.explained is None and coverage.in_sequence is None:
        yield Text(f"  {counted(coverage.statements, 'statement')} kept from {searched}", QUIET)
        return
    if coverage.mentions == 0:
        return
    figures = [(coverage.explained, sought), (coverage.in_sequence, f"what came just {side}")]
    (number, what), *rest = [(number, what) for number, what in figures if number is not None]
    line = Text.assemble(f"  whybase found {what} in ", _figure(number))
    line.append(f" of {searched}" if coverage.mentions is None else "")
    if number:
        line.append(f" ({share(number, coverage.mentions or coverage.documents)})", QUIET)
    for number, what in rest:
        if number:
            joint = ",\n  and" if coverage.mentions is None else ", and"
            line.append(f"{joint} {what} in ").append(_figure(number))
    yield line
    if coverage.unknown:
        verb = "says" if coverage.unknown == 1 else "say"
        yield Text.assemble("  ", _figure(coverage.unknown), f" {verb} that the cause is unknown")


def _figure(number: int) -> Text:
    return Text(f"{number:,}", HEADING)


def conditions(
    where: str | None, stated_only: bool = False, exact: bool = False, without: Sequence[str] = ()
) -> Text:
    """What narrowed the question, to follow its title."""
    named = narrowing(where, stated_only, exact, without)
    return Text(f"  {named}" if named else "", QUIET)


def counted_as_lines(result: Answers | Comparison, exact: bool = False) -> Iterator[RenderableType]:
    if len(result.matched) > 1 or any(m.phrase != result.phrase.lower() for m in result.matched):
        yield Padding.indent(_CountedAs(result, exact), 2)


@dataclass(frozen=True)
class _CountedAs:
    """Two lines: the commonest wordings, and the near words. How to narrow goes where it fits."""

    result: Answers | Comparison
    exact: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Text]:
        width, words = options.max_width, self.result.counted_as
        advice = f"Narrow it: {'' if self.exact else '--exact, '}--not WORDS"
        wordings = Tallies("Counted: ", self.result.matched)
        fullest_first = [
            "; ".join(_what_counted(word, count) for word in words)
            for count in range(_MOST_NEAR_WORDS, 0, -1)
        ]
        # The advice shares the second line unless each word would then keep only one near word.
        beside = width - len(advice) - 2
        if fitting := [text for text in fullest_first[:-1] if cell_len(text) <= beside]:
            yield wordings.fitted(width)
            yield Text(f"{fitting[0]}  {advice}".lstrip(), QUIET)
        else:
            yield Text.assemble(wordings.fitted(beside), (f"  {advice}", QUIET))
            fitting = [text for text in fullest_first if cell_len(text) <= width]
            yield Text((fitting or fullest_first[-1:])[0], QUIET)


def _what_counted(word: CountedWord, near_words: int) -> str:
    """What counted for a word of the question: "finger ≈ thumb, knuckle… or elsewhere in 12"."""
    near = ", ".join(word.near[:near_words]) + "…" * (len(word.near) > near_words)
    ways = [
        near,
        "unsaid" * word.anything,
        f"elsewhere in {word.elsewhere:,}" * bool(word.elsewhere),
    ]
    return f"{word.word} {'≈ ' * bool(near)}{' or '.join(filter(None, ways))}"


def nearby_lines(result: Answers, style: str) -> Iterator[RenderableType]:
    stated = result.stated_only and result.question in ("causes", "effects")
    for each in result.nearby:
        size = f"  {counted(each.documents, 'document')}"
        yield ""
        yield Text.assemble(f"{_NEARBY[each.reason]} ", (each.phrase, HEADING), (size, QUIET))
        yield Padding.indent(Tallies(f"{result.question}: ", each.answers, style), 4)
        command = command_line(result.question, each.phrase, result.where, stated, result.without)
        yield pastable(f"  Ask: {command}")


def thin_warning(answers: Sequence[Answer]) -> Iterator[RenderableType]:
    if answers and all(answer.thin for answer in answers):
        yield ""
        yield Text("There is too little to go on, so whybase does not know.", HEADING)


def no_evidence(suggestions: Sequence[str]) -> str:
    return "No evidence." + (f" Try: {', '.join(suggestions)}." if suggestions else "")


def nothing_found(result: Answers | Sketch) -> Iterator[RenderableType]:
    """What stands in place of an empty answer. The text may hold a link that whybase missed."""
    shown = {each.phrase for each in getattr(result, "nearby", ())}
    yield no_evidence([phrase for phrase in result.suggestions if phrase not in shown])
    advice = " It misses some links; `find` shows the text." if result.coverage.mentions else ""
    yield Text(f"whybase does not know.{advice}", QUIET)


def no_links_note(found: Answers) -> str:
    """For a command that writes a file on a phrase, and found nothing to put in it."""
    near = f" Near words: {', '.join(found.suggestions)}." if found.suggestions else ""
    kind = "stated " * found.stated_only
    return f'whybase found no {kind}cause or effect of "{found.phrase}".{near}'
