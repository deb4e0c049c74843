"""The options that several families of commands share."""

from typing import Any

import click

# The --limit of a ranked list.
DEFAULT_ROWS = 10

EXTRACTOR_NAMES = click.Choice(["accurate", "fast", "patterns"])
workers_option = click.option(
    "--workers", type=click.IntRange(1), metavar="N", help="Processes to use. Default: one a core."
)
where_option = click.option(
    "--where",
    metavar="CONDITION",
    help="Use only the documents whose fields meet an SQL condition.",
)
stated_option = click.option(
    "--stated",
    is_flag=True,
    help="Count stated links only, and not implied ones.",
)
by_option = click.option(
    "--by", metavar="FIELD", help="Break the answers down by a field, or by year(FIELD)."
)
depth_option = click.option(
    "--depth", type=int, default=1, metavar="N", help="Ask the same of each answer, N levels deep."
)


def limit_option(default: int, what: str) -> Any:
    return click.option(
        "--limit", type=click.IntRange(1), default=default, metavar="N", help=f"{what} ({default})."
    )


def narrowing_options(command: Any) -> Any:
    exact = click.option(
        "--exact", is_flag=True, help="Count only phrases that hold the question's own words."
    )
    without = click.option(
        "--not",
        "without",
        multiple=True,
        metavar="WORDS",
        help="Leave out phrases that hold any of these words. Can repeat.",
    )
    return exact(without(command))
