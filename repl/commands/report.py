"""`report`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from whybase.answers.results import Answers, Comparison, Overview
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
    exact: bool,
    without: tuple[str, ...],
    by: str | None,
    force: bool,
    **options: Any,
) -> Result:
    """Write one page on the whole file, or on the causes and effects of PHRASE.

    It has findings, a diagram, trends and evidence, and needs nothing else to open. It quotes
    sentences and names their documents.
    """
    phrase = (phrase and kb.subject_of(phrase)) or ""
    is_compared = compare or against is not None
    if is_compared and not where:
        raise WhybaseError("A comparison needs --where, to say which documents to compare.")
    if (exact or without) and not phrase:
        raise WhybaseError("--exact and --not narrow a PHRASE. Give one, or leave them out.")
    with new_file(output, [kb.path], force=force) as file, kb.snapshot():
        narrowed: dict[str, Any] = {**options, "where": where, "exact": exact, "without": without}
        comparison = None
        if is_compared:
            comparison = kb.compare(phrase or None, against=against, **narrowed)
        if phrase:
            page = _phrase_page(kb, phrase, by, comparison, **narrowed)
        else:
            page = _overview_page(kb, by, comparison, where=where, **options)
        file.write(page.html)
        notes = [*page.notes, *([] if page.data["trends"] else _advice_on_trends(kb))]
    data = {"page": output, **page.data, "comparison": comparison}
    return Result(data=data, view=[], notes=[*notes, f"Wrote {output}."])


class _Page(NamedTuple):
    html: str
    data: dict[str, object]  # for --json
    notes: list[str]


def _phrase_page(
    kb: KnowledgeBase, phrase: str, by: str | None, comparison: Comparison | None, **options: Any
) -> _Page:
    from whybase.repl.views.pages.rendering import phrase_page

    ask_causes = partial(kb.causes, phrase, **options)
    causes = ask_causes(by=by, depth=2)
    in_time = _with_trends(kb, causes, ask_causes, options["where"])
    effects = kb.effects(phrase, depth=2, **options)
    missed = no_links_note(causes if causes.suggestions else effects)
    return _Page(
        phrase_page(kb, causes, effects, in_time, comparison),
        {"causes": causes, "effects": effects, "trends": in_time.trends},
        [] if causes.answers or effects.answers else [missed],
    )


def _overview_page(
    kb: KnowledgeBase, by: str | None, comparison: Comparison | None, **options: Any
) -> _Page:
    from whybase.repl.views.pages.rendering import overview_page

    ask_overview = partial(kb.overview, causes=_CAUSES_OF_AN_EVENT, **options)
    overview = ask_overview(by=by)
    in_time = _with_trends(kb, overview, ask_overview, options["where"])
    return _Page(
        overview_page(kb, overview, in_time, comparison),
        {"overview": overview, "trends": in_time.trends},
        [] if overview.causes else [*overview.notes, "whybase found no cause to report."],
    )


def _advice_on_trends(kb: KnowledgeBase) -> list[str]:
    """A note that names the file's date fields, if it has several to choose from."""
    names = [row["name"] for row in kb.sql(_DATE_FIELDS)]
    if len(names) < 2:
        return []
    return [f'For trends, pass --by "year(FIELD)" with one of the dates: {", ".join(names)}.']


def _with_trends(
    kb: KnowledgeBase, found: Found, ask: Callable[..., Found], where: str | None
) -> Found:
    """The answer if it has trends, or else one divided by the file's own dates, if it has any."""
    periods = None if found.trends else kb.timeline(where)
    return ask(by=periods, examples=0) if periods else found
