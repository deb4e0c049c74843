"""Fills the report's template. The page holds no script and loads nothing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import jinja2

from whybase.answers.results import Answer, Answers, Evidence
from whybase.info import Credit
from whybase.repl.output.printable import printable
from whybase.repl.output.terminal import counted, share
from whybase.repl.views.diagram import lay_out
from whybase.repl.views.highlighting import support


def render(causes: Answers, effects: Answers, file_name: str, credits: Sequence[Credit]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        counted=counted, number="{:,}".format, share=share, support=support, pieces=_pieces
    )
    page = templates.get_template("page.html").render(
        causes=causes,
        effects=effects,
        diagram=lay_out(causes, effects),
        longest_bar=max((a.documents for a in (*_listed(causes), *_listed(effects))), default=1),
        file_name=file_name,
        credits=credits,
    )
    return printable(page)


def _listed(found: Answers) -> Iterator[Answer]:
    return filter(None, (*found.answers, *found.sequence, *found.negated, found.unknown))


def _pieces(evidence: Evidence) -> Iterator[tuple[str, str | None]]:
    """The sentence in runs, each with its role. Where spans nest, the shorter one shows."""
    roles = {"cause": evidence.cause_span, "effect": evidence.effect_span}
    spans = sorted((span[1] - span[0], span, role) for role, span in roles.items() if span)
    edges = {0, len(evidence.sentence), *(edge for _, span, _ in spans for edge in span)}
    for start, end in pairwise(sorted(edges)):
        covering = (role for _, span, role in spans if span[0] <= start and end <= span[1])
        yield evidence.sentence[start:end], next(covering, None)
