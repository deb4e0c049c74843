"""`choose`, with its evidence."""

from collections.abc import Iterator

import click
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.choice import Choice, Pair, Quote
from whybase.choice.network import MODEL
from whybase.knowledge_base import KnowledgeBase
from whybase.models.opting_in import DEFAULT, NEURAL
from whybase.repl.commands.model_options import offer, option_among, with_model
from whybase.repl.output import terminal
from whybase.repl.output.result import Result, check_row
from whybase.repl.output.sql_blocks import sql_block
from whybase.repl.registry import query

# Of each feature and alternative, where `why` covers all features.
_BRIEF_PAIRS = 3

# Rounded from docs/results.md.
_OFFER = offer(MODEL.base, "gets 80% or more of everyday questions right, against about 60%")

model_option = option_among("or the paper's bigram_pmi or svm_combined")


@query(
    "choose",
    examples=[
        'choose "The street was flooded." "It rained all night." "The sun came out." --cause',
        'choose "The pump overheated." "It caught fire." "It was painted." --effect',
    ],
    why=True,
    sql=True,
)
@click.argument("premise")
@click.argument("a")
@click.argument("b")
@click.option("--cause", is_flag=True, help="Ask which of A and B brought PREMISE about.")
@click.option("--effect", is_flag=True, help="Ask which of A and B came of PREMISE.")
@model_option
def choose_command(
    kb: KnowledgeBase, premise: str, a: str, b: str, cause: bool, effect: bool, model: str | None
) -> Result:
    """The more plausible of two causes or effects, and why.

    PREMISE, A and B are each a phrase or sentence in quotes, of up to 2,000 characters.
    """
    if cause == effect:
        raise click.UsageError("Say whether A and B are causes or effects: --cause or --effect.")
    choice = kb.choose(premise, a, b, "cause" if cause else "effect", model)
    notes = list(choice.notes)
    if choice.unknown_words:
        notes.append(f"Not in this file's text: {', '.join(choice.unknown_words)}.")
    if choice.close_call and choice.model == DEFAULT:
        notes.append(_OFFER)
    return Result(
        data=choice,
        view=_view(choice),
        why=lambda row: _why(kb, choice, row),
        sql=lambda row: _sql(choice, row),
        notes=notes,
    )


def _view(choice: Choice) -> Iterator[RenderableType]:
    if choice.choice is None:
        source = "this file or the language model" if choice.model == NEURAL else "this file"
        nothing = f"No evidence: nothing in {source} favours either alternative."
        yield with_model(Text(nothing, terminal.HEADING), choice.model)
        return
    question = choice.question
    verdict = "A close call. Slightly likelier" if choice.close_call else "Likelier"
    heading = Text(f"{verdict} {question.ask}: {choice.choice}", terminal.HEADING)
    yield with_model(heading, choice.model)
    style = terminal.CAUSE if question.ask == "cause" else terminal.EFFECT
    rows = []
    for number, text in enumerate(question.alternatives, 1):
        chosen = number == choice.choice
        probability = choice.probability if chosen else 1 - choice.probability
        look = style if chosen else terminal.QUIET
        bar = terminal.bar(probability, 10, look)
        rows.append([number, f"{probability:.0%}", bar, Text(text, look)])
    yield terminal.table([""] * 4, rows, header=False)
    yield ""
    yield _shares(choice, style)
    if silent := [name for name in choice.features if name not in _ranked(choice)]:
        yield Padding.indent(Text(f"Nothing from {', '.join(silent)}.", terminal.QUIET), 3)


def _shares(choice: Choice, style: str) -> RenderableType:
    rows = []
    for row, name in enumerate(_ranked(choice), 1):
        feature = choice.features[name]
        summary = Text(feature.summary, terminal.QUIET)
        bar = terminal.bar(feature.share, 10, style if feature.favours == choice.choice else "")
        rows.append([row, name, feature.favours, f"{feature.share:5.0%}", bar, summary])
    return terminal.table(["", "feature", "favours", "share", "", ""], rows)


def _ranked(choice: Choice) -> list[str]:
    """The features that have something to say, the weightiest first."""
    speaking = [name for name, feature in choice.features.items() if any(feature.pairs)]
    return sorted(speaking, key=lambda name: -choice.features[name].share)


def _why(kb: KnowledgeBase, choice: Choice, row: int | None) -> Iterator[RenderableType]:
    """The strongest pairs of every feature, or all pairs of the one in a row."""
    names = _ranked(choice)
    if not names:
        yield "This file has no counts for any pair of these words."
    elif row is None:
        for number, name in enumerate(names, 1):
            lines = [_heading(choice, number, name)]
            for side, pairs in enumerate(choice.features[name].pairs, 1):
                for place, pair in enumerate(_strongest(pairs)[:_BRIEF_PAIRS]):
                    lines += _pair_lines(kb, name, side, pair, sentences=int(place == 0))
            yield Group(*lines, "")
    else:
        check_row(row, len(names))
        name = names[row - 1]
        yield _heading(choice, row, name)
        for side, pairs in enumerate(choice.features[name].pairs, 1):
            for pair in _strongest(pairs):
                yield Group(*_pair_lines(kb, name, side, pair, sentences=2))


def _sql(choice: Choice, row: int | None) -> Iterator[RenderableType]:
    """The queries of the feature in a row or else of all, the silent ones last."""
    ranked = _ranked(choice)
    check_row(row or 0, len(ranked))
    for name in [ranked[row - 1]] if row else dict.fromkeys([*ranked, *choice.features]):
        feature = choice.features[name]
        label = f"{ranked.index(name) + 1}. {name}" if name in ranked else name
        if not any(feature.queries):
            label += " (computed from the two texts, with no query)"
        yield sql_block(
            (f"{label}, for alternative {side + 1}: {value:.4f}", feature.queries[side])
            for side, value in enumerate(feature.values)
        )


def _strongest(pairs: tuple[Pair, ...]) -> tuple[Pair, ...]:
    return pairs if pairs and pairs[0].score > 0 else pairs[::-1]


def _heading(choice: Choice, row: int, name: str) -> RenderableType:
    first, second = choice.features[name].values
    detail = f" ({choice.features[name].summary}): {first:,.2f} for 1, {second:,.2f} for 2"
    return Text.assemble((f"{row}. {name}", terminal.HEADING), detail)


def _pair_lines(
    kb: KnowledgeBase, feature: str, side: int, pair: Pair, sentences: int
) -> list[RenderableType]:
    facts = [] if pair.count is None else [terminal.counted(pair.count, "time")]
    if pair.expected is not None:
        facts.append(f"{pair.expected:,.1f} by chance")
    if pair.source:
        facts.append(f"from {pair.source}")
    line = Text.assemble(
        f"  {side}  {pair.score:+6.2f}  ",
        (pair.cause, terminal.CAUSE),
        " → ",
        (pair.effect, terminal.EFFECT),
        (f"  {', '.join(facts)}", terminal.QUIET),
    )
    return [line, *map(_quoted, kb.quotes(feature, pair, sentences) if sentences else [])]


def _quoted(quote: Quote) -> RenderableType:
    text = Text(quote.sentence)
    for style, spans in (
        (terminal.CAUSE, quote.cause_spans),
        (terminal.EFFECT, quote.effect_spans),
    ):
        for start, end in spans:
            text.stylize(style, start, end)
    return Padding.indent(text.append(f"  {quote.document}", terminal.QUIET), 13)
