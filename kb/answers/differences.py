"""`compare`: the causes that set two groups of documents apart."""

from collections.abc import Sequence

from whybase.answers.results import Comparison
from whybase.database.store import Store


def compare(
    store: Store,
    phrase: str | None = None,
    *,
    where: str,
    against: str | None = None,
    limit: int = 10,
    examples: int = 3,
    stated: bool = False,
    exact: bool = False,
    without: Sequence[str] = (),
) -> Comparison:
    raise NotImplementedError
