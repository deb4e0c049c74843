"""`relate`, for two sentences or a whole text, with its evidence."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from whybase.knowledge_base import KnowledgeBase
from whybase.models.opting_in import DEFAULT
from whybase.relations import MarkerFit, Relation, SentencePair, TextRelations
from whybase.relations.network import MODEL
from whybase.repl.commands.model_options import offer, option_among, with_model
from whybase.repl.output import terminal
from whybase.repl.output.result import Result, check_row
from whybase.repl.output.sql_blocks import sql_block
from whybase.repl.registry import PATH, query

_MEANINGS = {
    "comparison": "the two differ, or one defies the other",
    "contingency": "one is the cause, reason or purpose of the other",
    "expansion": "the second adds to the first, or details it",
    "temporal": "one comes after the other, or at the same time",
}
_NO_EVIDENCE = "No evidence: whybase knows none of these words."
# `neural` ranks markers that the file has no counts for.
_NO_PAIRS = "No pair of these words was seen around it."
# The two likeliest relations are this near in about a quarter of GDTB's pairs of sentences.
_CLOSE_CALL = 0.1
# For each marker, where `why` covers them all.
_BRIEF_PAIRS = 4

# Rounded from docs/results.md.
_OFFER = offer(MODEL.base, "is right on about 60% of pairs of sentences, against 50%")

model_option = option_among(
    "markers; or the paper's tfidf, pmiidf, tfidf_stop, pmiidf_stop or best"
)


@query(
    "relate",
    examples=[
        'relate "The road was icy." "The van slid into the ditch."',
        'relate "The pump failed. As a result, the cellar flooded. We lost the archive."',
        "relate --file report.txt --csv",
    ],
    csv=True,
    why=True,
    sql=True,
)
@click.argument("first", required=False)
@click.argument("second", required=False)
@click.option("--text", metavar="TEXT", help="Label each two adjacent sentences of this text.")
@click.option("--file", type=PATH, help="The same for a document; - is standard input.")
@model_option
def relate_command(
    kb: KnowledgeBase,
    first: str | None,
    second: str | None,
    text: str | None,
    file: Path | None,
    model: str | None,
) -> Result:
    """How a sentence relates to the one before.

    FIRST and SECOND are each a sentence or clause in quotes, of up to 5,000 characters. FIRST
    alone is a whole text or the name of a file, in which each two adjacent sentences are labelled.
    """
    if sum(given is not None for given in (first, text, file)) != 1:
        raise click.UsageError(
            "Give two sentences in quotes, one text, or one file (- for piped text)."
        )
    if first is not None and second is not None:
        relation = kb.relate(first, second, model)
        decision = (relation.relation, relation.probabilities, relation.written_marker)
        pair = SentencePair(first, second, *decision, not relation.written_marker)
        return Result(
            data=relation,
            view=_view(relation),
            rows=TextRelations(
                (pair,), relation.model, relation.from_starter, relation.notes
            ).rows(),
            why=lambda row: _why(relation, row),
            sql=lambda row: _sql(relation, row),
            notes=[*relation.notes, *_offer(relation.model, [relation])],
        )
    if first is not None and _names_a_file(first):
        file = PATH.convert(first, None, None)
    labelled = kb.relate_text(_read(file) if file else first or text or "", model)
    return Result(
        data=labelled,
        view=_text_view(labelled),
        rows=labelled.rows(),
        why=lambda row: _explain_pair(kb, labelled, row, sql=False),
        sql=lambda row: _explain_pair(kb, labelled, row, sql=True),
        notes=[*labelled.notes, *_offer(labelled.model, labelled.pairs)],
    )


def _offer(model: str, answers: Sequence[Relation | SentencePair]) -> list[str]:
    close = any(answer.relation and _is_close_call(answer) for answer in answers)
    return [_OFFER] if close and model == DEFAULT else []


def _is_close_call(answer: Relation | SentencePair) -> bool:
    *_, runner_up, best = sorted(answer.probabilities.values())
    return best - runner_up < _CLOSE_CALL


def _names_a_file(argument: str) -> bool:
    """One word cannot be two sentences, so it is a file even if there is none by that name."""
    if len(argument.split()) == 1:
        return True
    with suppress(OSError, RuntimeError):  # too long for a name, or "~" and then prose
        return Path(argument).expanduser().is_file()
    return False


def _read(file: Path) -> str:
    from whybase import ingest

    return ingest.read_document(file)


def _view(relation: Relation) -> Iterator[RenderableType]:
    if relation.relation is None:
        yield with_model(Text(_NO_EVIDENCE, terminal.HEADING), relation.model)
        return
    ranked = sorted(relation.probabilities.items(), key=lambda item: -item[1])
    verdict = Text(relation.relation.capitalize(), terminal.HEADING)
    if relation.written_marker:
        verdict.append(f': the text says so, with "{relation.written_marker}"', "not bold")
    elif _is_close_call(relation):
        verdict.append(f", in a close call with {ranked[1][0]}", "not bold")
    yield with_model(verdict, relation.model)
    yield terminal.table(
        [""] * 4,
        (
            [
                name,
                f"{share:4.0%}",
                terminal.bar(share, 10, look),
                Text(_MEANINGS[name], terminal.QUIET),
            ]
            for name, share in ranked
            for look in [terminal.EFFECT if name == relation.relation else terminal.QUIET]
        ),
        header=False,
    )
    yield ""
    if not relation.markers:
        yield "No evidence from markers: no pair of these words was seen around one."
        return
    in_the_gap = ["in the gap"] * (relation.markers[0].probability is not None)
    rows = []
    for row, fit in enumerate(relation.markers, 1):
        chance = [f"{fit.probability:10.0%}" for _ in in_the_gap]
        cosines = f"{fit.content_cosine:13.4f}", f"{fit.cosine:9.4f}"
        rows.append([row, fit.marker, fit.relation, *chance, *cosines])
    columns = ["", "marker that fits", "usually", *in_the_gap, "content words", "all words"]
    yield terminal.table(columns, rows)


def _why(relation: Relation, row: int | None) -> Iterator[RenderableType]:
    """The word pairs behind each marker and what the model weighed, or one marker's pairs."""
    if row is not None:
        check_row(row, len(relation.markers))
        yield _marker_block(row, relation.markers[row - 1], None)
        return
    if relation.relation is None:
        yield _NO_EVIDENCE
        return
    for number, fit in enumerate(relation.markers, 1):
        yield _marker_block(number, fit, _BRIEF_PAIRS)
    best, runner_up = relation.contest
    reasons = (
        [reason.feature.removeprefix("cue: "), f"{reason.weight:+.2f}"]
        for reason in relation.reasons
    )
    yield Group(
        Text(f"What weighed most for {best} (+) against {runner_up} (-)", terminal.HEADING),
        Padding.indent(terminal.table(["feature", "log-odds"], reasons), 3),
    )


def _sql(relation: Relation, row: int | None) -> Iterator[RenderableType]:
    """The query of the marker in a row, or else those of all the model's features."""
    check_row(row or 0, len(relation.markers))
    if relation.from_starter:
        yield sql_block([("The starter answered, so run this on the starter.", ())])
    if row:
        fit = relation.markers[row - 1]
        yield sql_block([(f"{row}. {fit.marker}: cosine {fit.cosine:.4f}", [fit.query])])
        return
    yield from (sql_block([section]) for section in relation.queries.items() if section[1])
    if in_python := [group for group, queries in relation.queries.items() if not queries]:
        heading = f"Python computes these features from the two texts: {', '.join(in_python)}."
        yield sql_block([(heading, ())])


def _marker_block(row: int, fit: MarkerFit, limit: int | None) -> RenderableType:
    pairs = (
        [
            Text.assemble((pair.word1, terminal.CAUSE), " … ", (pair.word2, terminal.EFFECT)),
            pair.count,
            f"{pair.share:6.1%}",
        ]
        for pair in fit.pairs[:limit]
    )
    table = terminal.table(["word pair", "times", "share"], pairs)
    return Group(
        Text.assemble((f"{row}. {fit.marker}", terminal.HEADING), f"  cosine {fit.cosine:.4f}"),
        Padding.indent(table if fit.pairs else _NO_PAIRS, 3),
        "",
    )


def _text_view(labelled: TextRelations) -> Iterator[RenderableType]:
    yield labelled.pairs[0].first
    for row, pair in enumerate(labelled.pairs, 1):
        how = f"inferred, {max(pair.probabilities.values()):.0%}" if pair.relation else ""
        if pair.written_marker:
            how = f'written: "{pair.written_marker}"'
        yield Text.assemble(
            (f"{row:4}  ", terminal.QUIET),
            (pair.relation or "no evidence", terminal.EFFECT),
            (f"  {how}", terminal.QUIET),
        )
        yield pair.second
    yield with_model(Text(), labelled.model)


def _explain_pair(
    kb: KnowledgeBase, labelled: TextRelations, row: int | None, *, sql: bool
) -> Iterator[RenderableType]:
    if row is None and len(labelled.pairs) > 1:
        flag = " --sql" if sql else ""
        yield f"Pick a pair from 1 to {len(labelled.pairs):,}: why N{flag}, or --why-row N{flag}."
        return
    check_row(row or 1, len(labelled.pairs))
    pair = labelled.pairs[(row or 1) - 1]
    relation = kb.relate(pair.first, pair.second, labelled.model)
    if sql:
        yield from _sql(relation, None)
    else:
        yield Group(pair.first, pair.second, "", *_view(relation), "")
        yield from _why(relation, None)
