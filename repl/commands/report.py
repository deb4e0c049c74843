"""`report`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from whybase.answers.results import Answers, Overview
from whybase.errors import WhybaseError
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.commands.options import (
    DEFAULT_ROWS,
    limit_option,
    narrowing_options,
    stated_option,
    where_option,
)
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result
from whybase.repl.registry import PATH, SHARE, force_option, query, words_argument
from whybase.repl.views.answer_scope import no_links_note

# Enough for the map to find the causes that events share, and few enough to print.
_CAUSES_OF_AN_EVENT = 5
_DATE_FIELDS = "SELECT name FROM fields WHERE type = 'date' ORDER BY documents DESC, name LIMIT 6"

Found = TypeVar("Found", Answers, Overview)


@query(
    examples=[
        "report -o overview.html",
        "report pump failure -o pumps.html --by site",
        'report -o recent.html --where "year >= 2023" --compare',
    ],
    section=SHARE,
)
@words_argument("phrase", required=False)
@click.option("-o", "--output", type=PATH, required=True, metavar="PAGE.html", help="The page.")
@where_option
@click.option("--compare", is_flag=True, help="Compare the documents of --where with the rest.")
@click.option("--against", metavar="CONDITION", help="Compare them with these instead.")
@stated_option
@narrowing_options
@click.option(
    "--by",
    metavar="FIELD",
    help='Add a table by this field or, as "year(FIELD)", choose the dates of the trends.',
)
@limit_option(DEFAULT_ROWS, "The most rows in each list")
@click.option(
    "--examples", type=click.IntRange(0), default=5, metavar="N", help="Sentences for each row (5)."
)
@force_option
def report(
    kb: KnowledgeBase,
    phrase: str,
    output: Path,
    where: str | None,
    compare: bool,
    against: str | None,
    stated: bool,
    exact: bool,
    without: tuple[str, ...],
    by: str | None,
    limit: int,
    examples: int,
    force: bool,
) -> Result:
    """Write one page on the whole file, or on the causes and effects of PHRASE.

    It has findings, a diagram, trends and evidence, and needs nothing else to open. It quotes
    sentences and names their documents.
    """
    from whybase.repl.views.pages.rendering import overview_page, phrase_page

    phrase = (phrase and kb.subject_of(phrase)) or ""
    is_compared = compare or against is not None
    if is_compared and not where:
        raise WhybaseError("A comparison needs --where, to say which documents to compare.")
    if (exact or without) and not phrase:
        raise WhybaseError("--exact and --not narrow a PHRASE. Give one, or leave them out.")
    with new_file(output, [kb.path], force=force) as file, kb.snapshot():
        comparison = None
        if is_compared and where:
            comparison = kb.compare(
                phrase or None,
                where=where,
                against=against,
                limit=limit,
                examples=examples,
                stated=stated,
                exact=exact,
                without=without,
            )
        data: dict[str, object] = {"page": output}
        if phrase:
            ask_causes, ask_effects = (
                partial(ask, phrase, limit, where, stated=stated, exact=exact, without=without)
                for ask in (kb.causes, kb.effects)
            )
            causes, in_time = _with_trends(
                kb, partial(ask_causes, depth=2, examples=examples), where, by
            )
            effects = ask_effects(depth=2, examples=examples)
            file.write(phrase_page(kb, causes, effects, in_time, comparison))
            data |= {"causes": causes, "effects": effects, "trends": in_time.trends}
            missed = no_links_note(causes if causes.suggestions else effects)
            notes = [] if causes.answers or effects.answers else [missed]
        else:
            ask_overview = partial(
                kb.overview,
                limit,
                where,
                causes=_CAUSES_OF_AN_EVENT,
                examples=examples,
                stated=stated,
            )
            overview, over_time = _with_trends(kb, ask_overview, where, by)
            file.write(overview_page(kb, overview, over_time, comparison))
            data |= {"overview": overview, "trends": over_time.trends}
            notes = (
                [] if overview.causes else [*overview.notes, "whybase found no cause to report."]
            )
        if not data["trends"] and len(dates := kb.sql(_DATE_FIELDS)) > 1:
            names = ", ".join(row["name"] for row in dates)
            notes.append(f'For trends, pass --by "year(FIELD)" with one of the dates: {names}.')
    data["comparison"] = comparison
    return Result(data=data, view=[], notes=[*notes, f"Wrote {output}."])


def _with_trends(
    kb: KnowledgeBase, ask: Callable[..., Found], where: str | None, by: str | None
) -> tuple[Found, Found]:
    """The answer by `by`, and the answer in time: by the file's own dates, if `by` gives none."""
    found = ask(by=by)
    periods = None if found.trends else kb.timeline(where)
    return found, ask(by=periods, examples=0) if periods else found
