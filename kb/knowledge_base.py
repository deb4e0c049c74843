"""The Python API: one object, with a method for each question."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from whybase import answers, choice, listings, relations
from whybase.answers.filters.fields import field_names
from whybase.answers.rates.timeline import timeline
from whybase.choice.bigrams import add_sql_functions
from whybase.database.interrupts import interruptible
from whybase.database.opening import FollowingStore
from whybase.database.starter import starter_path
from whybase.database.store import Parameters, Store
from whybase.database.user_sql import SqlRows, columns_by_table, run_sql, stream_sql
from whybase.errors import WhybaseError
from whybase.info import Info, credits, describe, words_starting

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
        return cls(FollowingStore(file))

    @property
    def path(self) -> Path:
        return self.store.path

    def choose(
        self, premise: str, a: str, b: str, ask: str = "cause", model: str | None = None
    ) -> choice.Choice:
        """The more plausible cause of the premise or, with `ask="effect"`, effect.

        Here and in `relate`, the `model` is "default" unless WHYBASE_MODEL names "neural".
        """
        return self._read(choice.choose, premise, a, b, ask=ask, model=model)

    def quotes(self, feature: str, pair: choice.Pair, limit: int = 1) -> listings.Quotes:
        """Passages that were counted for a pair of words, of one of a choice's `features`."""
        return listings.Quotes(self._read(choice.quotes, feature, pair, limit))

    def relate(self, first: str, second: str, model: str | None = None) -> relations.Relation:
        """The discourse relation between two sentences."""
        return self._read(relations.relate, first, second, model=model)

    def relate_text(self, text: str, model: str | None = None) -> relations.TextRelations:
        """The relation between each two adjacent sentences of a text."""
        return self._read(relations.relate_text, text, model=model)

    def ask(
        self,
        question: str,
        limit: int | None = None,
        where: str | None = None,
        by: str | None = None,
        depth: int = 1,
        examples: int | None = None,
        stated: bool = False,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Answers | answers.Overview | answers.Paths:
        """Answer a question in plain words: "why do pumps fail?", "what goes wrong most?".

        The result, and the default `limit` and `examples`, are those of the method that it means.
        """
        return self._read(
            answers.answer_question,
            question,
            limit=limit,
            where=where,
            by=by,
            depth=depth,
            examples=examples,
            stated=stated,
            exact=exact,
            without=without,
        )

    def subject_of(self, question: str) -> str | None:
        """The phrase that a question asks about, or None for everything. A phrase is its own."""
        return self._read(answers.subject_of, question)

    def overview(
        self,
        limit: int = 10,
        where: str | None = None,
        by: str | None = None,
        causes: int = 3,
        examples: int = 1,
        stated: bool = False,
    ) -> answers.Overview:
        """The main things that happen, each with its leading `causes`."""
        return self._read(
            answers.overview,
            limit=limit,
            causes=causes,
            where=where,
            by=by,
            examples=examples,
            stated=stated,
        )

    def causes(
        self,
        phrase: str | None = None,
        limit: int = 10,
        where: str | None = None,
        by: str | None = None,
        depth: int = 1,
        examples: int = 3,
        stated: bool = False,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Answers:
        """What brings the thing about or, with no phrase, anything.

        `where` is an SQL condition on the documents' fields, and `by` a field to break the answers
        down by. With a `depth` above 1, each answer is asked about in turn. Each answer comes with
        up to `examples` sentences. With `stated`, links that are only implied do not count.
        `exact` allows no near words, and `without` leaves out phrases that hold any of its words.
        """
        return self._read(
            answers.ask,
            "causes",
            phrase,
            limit=limit,
            where=where,
            by=by,
            depth=depth,
            examples=examples,
            stated=stated,
            exact=exact,
            without=without,
        )

    def effects(
        self,
        phrase: str | None = None,
        limit: int = 10,
        where: str | None = None,
        by: str | None = None,
        depth: int = 1,
        examples: int = 3,
        stated: bool = False,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Answers:
        """What the thing brings about. The options are those of `causes`."""
        return self._read(
            answers.ask,
            "effects",
            phrase,
            limit=limit,
            where=where,
            by=by,
            depth=depth,
            examples=examples,
            stated=stated,
            exact=exact,
            without=without,
        )

    def before(
        self,
        phrase: str | None = None,
        limit: int = 10,
        where: str | None = None,
        by: str | None = None,
        depth: int = 1,
        examples: int = 3,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Answers:
        """What is told as happening before the thing."""
        return self._read(
            answers.ask,
            "before",
            phrase,
            limit=limit,
            where=where,
            by=by,
            depth=depth,
            examples=examples,
            exact=exact,
            without=without,
        )

    def after(
        self,
        phrase: str | None = None,
        limit: int = 10,
        where: str | None = None,
        by: str | None = None,
        depth: int = 1,
        examples: int = 3,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Answers:
        """What is told as happening after the thing."""
        return self._read(
            answers.ask,
            "after",
            phrase,
            limit=limit,
            where=where,
            by=by,
            depth=depth,
            examples=examples,
            exact=exact,
            without=without,
        )

    def compare(
        self,
        phrase: str | None = None,
        *,
        where: str,
        against: str | None = None,
        limit: int = 10,
        examples: int = 3,
        stated: bool = False,
        exact: bool = False,
        without: Sequence[str] = (),
    ) -> answers.Comparison:
        """The causes that set the documents of `where` apart from those of `against`, or the rest.

        With a phrase, only its causes are compared. The other options are those of `causes`.
        """
        return self._read(
            answers.compare,
            phrase,
            where=where,
            against=against,
            limit=limit,
            examples=examples,
            stated=stated,
            exact=exact,
            without=without,
        )

    def evidence(
        self,
        answer: answers.Answer,
        offset: int = 0,
        limit: int | None = None,
        wording: str | None = None,
    ) -> listings.Statements:
        """Every statement that an answer counts, the clearest first.

        With `wording`, a phrase of the answer's `beneath`, only those that are worded so.
        """
        with self.snapshot():
            if answer.citations.file_state != self.store.state:
                raise WhybaseError(
                    "The file has changed since that answer. Ask the question again."
                )
            return listings.Statements(answers.evidence(self.store, answer, offset, limit, wording))

    def edges(
        self, min_count: int = 1, where: str | None = None, stated: bool = False
    ) -> listings.Edges:
        """The whole causal graph: the text's links, and then the imported pairs."""
        with self.snapshot():
            return listings.Edges(
                answers.edges(self.store, min_count=min_count, where=where, stated=stated)
            )

    def document_causes(
        self, phrase: str | None = None, where: str | None = None, stated: bool = False
    ) -> listings.DocumentCauses:
        """Each document's causes beside its fields. One in which none was found has one row."""
        return listings.DocumentCauses(
            self._read(answers.document_causes, phrase, where=where, stated=stated)
        )

    def categories(self, name: str | None = None, wordings: int = 10) -> listings.Categories:
        """Your own categories, or the one of this name, each with its commonest `wordings`."""
        return listings.Categories(self._read(answers.categories, name, wordings))

    def aliases(self, word: str | None = None) -> listings.Aliases:
        """Your own aliases and the abbreviations learnt from the text, or the one for a word."""
        return listings.Aliases(self._read(answers.aliases, word))

    def sketch(self, word: str, limit: int = 6, stated: bool = False) -> answers.Sketch:
        """A word's causes, effects, neighbours in time, collocates and polarity."""
        return self._read(answers.sketch, word, limit=limit, stated=stated)

    def paths(
        self,
        start: str,
        end: str,
        limit: int = 3,
        steps: int = 3,
        where: str | None = None,
        stated: bool = False,
    ) -> answers.Paths:
        """The best-supported causal chains from one thing to another."""
        return self._read(
            answers.paths, start, end, limit=limit, steps=steps, where=where, stated=stated
        )

    def find(self, words: str, limit: int = 20, where: str | None = None) -> answers.Concordance:
        """The sentences that hold these words, side by side."""
        return self._read(answers.find, words, limit=limit, where=where)

    def show(self, name: str) -> listings.Documents:
        """The documents with this name, and their links."""
        return listings.Documents(self._read(answers.show, name))

    def sql(self, query: str, parameters: Parameters = ()) -> SqlRows:
        """The rows of one read-only statement."""
        self._read(add_sql_functions)
        return self._read(run_sql, query, parameters)

    def stream_sql(
        self, query: str, parameters: Parameters = ()
    ) -> tuple[list[str], Iterator[Sequence[Any]]]:
        """The same statement's column names, and its rows without holding them all in memory."""
        self._read(add_sql_functions)
        return self._read(stream_sql, query, parameters)

    def tables(self) -> listings.Tables:
        """Every table and view, with its columns."""
        return listings.Tables(self._read(columns_by_table))

    def fields(self) -> listings.FieldNames:
        """The names of the documents' fields."""
        return listings.FieldNames(self._read(field_names))

    def timeline(self, where: str | None = None) -> str | None:
        """A `by` that gives trends, such as "year(date)", if one field plainly dates documents."""
        return self._read(timeline, where)

    def words(self, prefix: str, limit: int = 20) -> listings.WordCounts:
        """The commonest words that start so, less the stop words, with their counts."""
        return listings.WordCounts(self._read(words_starting, prefix, limit))

    def phrases(self, prefix: str = "", limit: int = 20) -> listings.PhraseCounts:
        """The largest groups and categories whose names start so, with their numbers of links."""
        return listings.PhraseCounts(self._read(answers.groups_starting, prefix, limit))

    def questions(self) -> listings.Questions:
        """`overview().questions`, at little cost: a large file estimates them from a sample."""
        return listings.Questions(self._read(answers.first_questions))

    def setting(self, name: str, default: Any = None) -> Any:
        """One of `info().settings`, without the cost of the rest."""
        return self._read(Store.setting, name, default)

    def credits(self) -> listings.Credits:
        """Whom to credit for the file's text."""
        return listings.Credits(self._read(credits))

    def info(self) -> Info:
        """What the file holds, and whom it credits."""
        return self._read(describe)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Hold one state of the file over several calls. A writer waits until the block ends."""
        with _explained_misuse():
            self.store.connection.cursor()
        with self.store.snapshot(), interruptible(self.store.connection):
            yield

    def close(self) -> None:
        with _explained_misuse():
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
        with self.snapshot():
            return function(self.store, *arguments, **options)


@contextmanager
def _explained_misuse() -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError as error:
        if "thread" in str(error):
            message = "This KnowledgeBase belongs to another thread. Open one in each thread."
        else:
            message = "This KnowledgeBase is closed. Open the file again."
        raise WhybaseError(message) from error
