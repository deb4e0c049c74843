"""`ask`: answers a question in plain words with whichever command it means."""

from collections.abc import Sequence

from whybase.answers.asking import ask
from whybase.answers.chains import Paths, paths
from whybase.answers.overview import overview
from whybase.answers.questions.full_questions import question_within, read_question
from whybase.answers.results import Answers, Overview
from whybase.database.store import Store
from whybase.errors import WhybaseError


def answer_question(
    store: Store,
    question: str,
    *,
    limit: int | None,
    where: str | None,
    by: str | None,
    depth: int,
    stated: bool,
    exact: bool,
    without: Sequence[str],
    examples: int | None,
) -> Answers | Overview | Paths:
    """Where `limit` or `examples` is None, that command's own default holds."""
    command, phrase, end = read_question(store, question)
    given = {"limit": limit, "examples": None if command == "path" else examples}
    options: dict = {name: value for name, value in given.items() if value is not None}
    options |= {"where": where, "stated": stated}
    if command not in ("overview", "path"):
        return ask(
            store, command, phrase, by=by, depth=depth, exact=exact, without=without, **options
        )
    unfit = {"--depth": depth != 1, "--exact": exact, "--not": without, "--by": by and end}
    if named := [name for name, is_given in unfit.items() if is_given]:
        raise WhybaseError(f"That question is one for `{command}`, which takes no {named[0]}.")
    if phrase and end:
        return paths(store, phrase, end, **options)
    return overview(store, by=by, **options)


def subject_of(store: Store, text: str) -> str | None:
    """The thing that a question or a phrase is about, or None for everything."""
    return question_within(store, "causes", text).phrase
