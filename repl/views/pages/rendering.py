"""Fills the templates of `report`. A page holds no script and loads nothing."""

from functools import cache, partial
from pathlib import Path

import jinja2

from whybase.answers.results import Answers, Comparison, Overview
from whybase.database.starter import is_starter
from whybase.knowledge_base import KnowledgeBase
from whybase.printable import printable
from whybase.repl.output.terminal import counted, percent, share
from whybase.repl.views.pages import diagram, findings
from whybase.repl.views.pages.quotes import pieces, quotes
from whybase.repl.views.pages.trend_charts import trend_charts
from whybase.repl.views.why import support


def overview_page(
    kb: KnowledgeBase, found: Overview, in_time: Overview, comparison: Comparison | None
) -> str:
    """`in_time` is the same question, divided in time if it can be."""
    trends = trend_charts(in_time)
    return _fill(
        kb,
        "overview.html",
        found=found,
        trends=trends,
        comparison=comparison,
        findings=findings.of_overview(found, trends, comparison),
        cause_map=diagram.cause_map(found),
        notes=[*found.notes, *(in_time.notes if trends else ())],
    )


def phrase_page(
    kb: KnowledgeBase,
    causes: Answers,
    effects: Answers,
    in_time: Answers,
    comparison: Comparison | None,
) -> str:
    trends = trend_charts(in_time)
    return _fill(
        kb,
        "phrase.html",
        found=causes,
        effects=effects,
        trends=trends,
        comparison=comparison,
        findings=findings.of_phrase(causes, effects, trends, comparison),
        bow_tie=diagram.bow_tie(causes, effects),
        notes=[*causes.notes, *effects.notes, *(in_time.notes if trends else ())],
    )


@cache
def _templates() -> jinja2.Environment:
    """One for all pages, since compiling the templates takes longer than filling them."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        counted=counted,
        number="{:,}".format,
        percent=percent,
        share=share,
        support=support,
        pieces=pieces,
    )
    templates.globals["UNKNOWN"] = diagram.UNKNOWN
    return templates


def _fill(kb: KnowledgeBase, name: str, **values: object) -> str:
    template = _templates().get_template(name)
    page = template.render(
        file_name="the starter" if is_starter(kb.path) else kb.path.name,
        has_text="sentences" in kb.setting("layers", ()),
        credits=kb.credits(),
        quotes_of=partial(quotes, kb),
        **values,
    )
    return printable(page)
