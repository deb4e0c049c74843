"""What `choose` and `relate` share: picking a model, and the offer of `neural`."""

from collections.abc import Callable

import click
from click.decorators import FC
from rich.text import Text

from whybase.models.opting_in import MODEL_VARIABLE, NEURAL
from whybase.models.pretrained import Pretrained
from whybase.repl.output import terminal


def option_among(others: str) -> Callable[[FC], FC]:
    return click.option(
        "--model",
        metavar="NAME",
        help=f"default, which is the file alone; {NEURAL}, which downloads a language model; "
        f"{others}. {MODEL_VARIABLE} may set the first two.",
    )


def offer(base: Pretrained, gain: str) -> str:
    """What `neural` would cost and gain, for a close call from `default`."""
    return (
        f"For a surer answer, add --model {NEURAL}. It takes a second or two to start, and {gain}. "
        f"Its first use downloads {base.size_bytes // 10**6:,} MB."
    )


def with_model(verdict: Text, model: str) -> Text:
    return Text.assemble(verdict, "  " if verdict else "", (f"(model: {model})", terminal.QUIET))
