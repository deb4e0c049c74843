"""The command that imports lexicons, word clusters and cause-effect pairs."""

from pathlib import Path

import click

from whybase.repl.output.result import Result
from whybase.repl.registry import PATH, action


@action(
    examples=[
        "lexicon reports.db inquirer inquirerbasic.csv",
        "lexicon reports.db brown paths.txt",
        "lexicon reports.db pairs known-faults.csv",
    ]
)
@click.argument("file", type=PATH)
@click.argument("kind")
@click.argument("path", type=PATH, required=False)
@click.option("--name", help="Store pairs under this name. Default: the table's, or the KIND.")
def lexicon(file: Path, kind: str, path: Path | None, name: str | None) -> Result:
    """Import a lexicon, word clusters or cause-effect pairs.

    Importing a KIND again replaces it. Without PATH, wordnet, vader and verbnet come from NLTK.

    \b
    Words:         wordnet, titles, brown
    Polarity:      vader, inquirer, mpqa
    Affect:        affect
    Verb classes:  verbnet, lcs
    Causal pairs:  pairs, causenet, conceptnet
    """
    from whybase.ingest import import_lexicon

    summary = import_lexicon(file, kind, path, name=name)
    entries = f"{summary.entries:,} {'entry' if summary.entries == 1 else 'entries'}"
    ending = ", in place of the earlier import" if summary.replaced else ""
    line = f'Imported {entries} into {file.name} as "{summary.name}"{ending}.'
    return Result(data=summary, view=[line], notes=summary.notes)
