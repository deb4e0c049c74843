"""The Python API: one object, with a method for each question."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from whybase import answers, choice, relations
from whybase.database.connection import open_file
from whybase.database.starter import starter_path
from whybase.database.store import Parameters, Store
from whybase.database.user_sql import run_sql
from whybase.info import Info, describe

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class KnowledgeBase:
    """A knowledge base, open for reading in the thread that opened it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    @classmethod
    def open(cls, path: str | Path | None = None) -> Self:
        """Open a file or, without one, the starter."""
        file = starter_path() if path is None else Path(path)
        return cls(Store(open_file(file), file))

    @property
    def path(self) -> Path:
        return self.store.path

    def choose(
        self, premise: str, a: str, b: str, ask: str = "cause", model: str = "default"
    ) -> choice.Choice:
        """The more plausible cause of the premise or, with `ask="effect"`, effect."""
        return self._read(choice.choose, premise, a, b, ask=ask, model=model)

    def relate(self, first: str, second: str, model: str = "default") -> relations.Relation:
        """The discourse relation between two sentences."""
        return self._read(relations.relate, first, second, model=model)

    def relate_text(self, text: str, model: str = "default") -> relations.TextRelations:
        """The relation between each two adjacent sentences of a text."""
        return self._read(relations.relate_text, text, model=model)

    def causes(self, phrase: str, limit: int = 10, **options: Any) -> answers.Answers:
        """What brings the thing about. The options are `where`, `by`, `depth` and `examples`."""
        return self._read(answers.ask, "causes", phrase, limit=limit, **options)

    def effects(self, phrase: str, limit: int = 10, **options: Any) -> answers.Answers:
        """What the thing brings about."""
        return self._read(answers.ask, "effects", phrase, limit=limit, **options)

    def before(self, phrase: str, limit: int = 10, **options: Any) -> answers.Answers:
        """What is told as happening before the thing."""
        return self._read(answers.ask, "before", phrase, limit=limit, **options)

    def after(self, phrase: str, limit: int = 10, **options: Any) -> answers.Answers:
        """What is told as happening after the thing."""
        return self._read(answers.ask, "after", phrase, limit=limit, **options)

    def evidence(
        self, answer: answers.Answer, offset: int = 0, limit: int | None = None
    ) -> tuple[answers.Evidence, ...]:
        """Every statement that an answer counts, the clearest first."""
        return self._read(answers.evidence, answer, offset, limit)

    def sketch(self, word: str, limit: int = 6) -> answers.Sketch:
        """A word's causes, effects, neighbours in time, collocates and polarity."""
        return self._read(answers.sketch, word, limit=limit)

    def paths(
        self, start: str, end: str, limit: int = 3, steps: int = 3, where: str | None = None
    ) -> answers.Paths:
        """The best-supported causal chains from one thing to another."""
        return self._read(answers.paths, start, end, limit=limit, steps=steps, where=where)

    def find(self, words: str, limit: int = 20, where: str | None = None) -> answers.Concordance:
        """The sentences that hold these words, side by side."""
        return self._read(answers.find, words, limit=limit, where=where)

    def show(self, name: str) -> tuple[answers.Document, ...]:
        """The documents with this name, and their links."""
        return self._read(answers.show, name)

    def sql(self, query: str, parameters: Parameters = ()) -> list[dict[str, Any]]:
        """The rows of one read-only statement."""
        return self._read(run_sql, query, parameters)

    def info(self) -> Info:
        """What the file holds, and whom it credits."""
        return self._read(describe)

    def close(self) -> None:
        self.store.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _read(
        self,
        function: Callable[Concatenate[Store, Arguments], Returned],
        *arguments: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Returned:
        with self.store.snapshot():
            return function(self.store, *arguments, **options)
