"""`report`."""

from pathlib import Path

import click

from whybase.answers.results import Answers
from whybase.knowledge_base import KnowledgeBase
from whybase.repl.commands.causes import limit_option, stated_option, where_option
from whybase.repl.output.new_files import new_file
from whybase.repl.output.result import Result
from whybase.repl.registry import PATH, SHARE, force_option, query, words_argument


@query(
    examples=[
        "report pump failure -o pumps.html",
        'report fire -o fires.html --where "year >= 2023" --by site',
    ],
    section=SHARE,
)
@words_argument("phrase")
@click.option("-o", "--output", type=PATH, required=True, metavar="PAGE.html", help="The page.")
@where_option
@stated_option
@click.option("--by", metavar="FIELD", help="Add a table of the causes by this field.")
@limit_option(10, "The most rows in each list")
@click.option(
    "--examples", type=click.IntRange(0), default=5, metavar="N", help="Sentences for each row (5)."
)
@force_option
def report(
    kb: KnowledgeBase,
    phrase: str,
    output: Path,
    where: str | None,
    stated: bool,
    by: str | None,
    limit: int,
    examples: int,
    force: bool,
) -> Result:
    """Write one page on the causes and effects of PHRASE.

    The page needs nothing else to open. It quotes sentences and names their documents.
    """
    from whybase.repl.views import page

    with new_file(output, [kb.path], force=force) as file:
        with kb.snapshot():
            causes = kb.causes(phrase, limit, where, by, depth=2, examples=examples, stated=stated)
            effects = kb.effects(phrase, limit, where, depth=2, examples=examples, stated=stated)
        file.write(page.render(causes, effects, kb.path.name, kb.credits()))
    notes = [] if causes.answers or effects.answers else [nothing_found(causes)]
    data = {"page": output, "causes": causes, "effects": effects}
    return Result(data=data, view=[], notes=[*notes, f"Wrote {output}."])


def nothing_found(found: Answers) -> str:
    near = f" Near words: {', '.join(found.suggestions)}." if found.suggestions else ""
    verb = "states" if found.stated_only else "gives"
    return f'No sentence {verb} a cause or effect of "{found.phrase}".{near}'
