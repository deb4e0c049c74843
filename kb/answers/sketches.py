"""A word's whole profile."""

from collections.abc import Iterator
from dataclasses import dataclass

from whybase.answers.asking import QUESTIONS, ask
from whybase.answers.matching.search import Search
from whybase.answers.questions.full_questions import question_within
from whybase.answers.ranking import ranked_rows
from whybase.answers.results import Answer, Coverage, not_counted
from whybase.database.store import ONCE, Store
from whybase.english.tokens import tokenize
from whybase.errors import WhybaseError
from whybase.tabular import Block, Heading, Rows, Tabular

# PMI alone favours words seen once, so it is weighed by the square root of the count.
_COLLOCATES = f"""
    SELECT * FROM (SELECT word2, count, pmi FROM cooccurrences WHERE word1 = ?1 {ONCE})
    WHERE word2 != ?1 AND pmi > 0
    ORDER BY pmi * pmi * count DESC, word2 LIMIT ?2
"""
_POLARITIES = """
    SELECT lexicon, score FROM polarities WHERE word IN (:lemma, :form)
    ORDER BY word = :form, lexicon
"""


@dataclass(frozen=True)
class Collocate:
    word: str
    count: int
    pmi: float


@dataclass(frozen=True)
class Sketch(Tabular):
    word: str
    lemma: str
    pos: str | None  # this and the next, and the collocates and polarity, are for one word only
    count: int | None
    coverage: Coverage  # as for `causes`
    causes: tuple[Answer, ...]
    effects: tuple[Answer, ...]
    before: tuple[Answer, ...]
    after: tuple[Answer, ...]
    collocates: tuple[Collocate, ...]  # words that tend to follow within the window
    polarity: dict[str, float]  # by lexicon, from -1 to 1
    suggestions: tuple[str, ...]
    notes: tuple[str, ...]

    def rows(self) -> Rows:
        """A row for each answer to each of the four questions."""
        columns = {"question": str, "phrase": str, "count": int, "documents": int}
        columns |= {"sentence": str, "document": str, "stated": int, "implied": int, "thin": bool}
        rows = [
            [question, a.phrase, a.count, a.documents, *a.example, a.stated, a.implied, a.thin]
            for question in QUESTIONS
            for a in getattr(self, question)
        ]
        return Rows.typed(columns, rows)

    def _blocks(self) -> Iterator[Block]:
        yield from (Heading(self.word), self.coverage.summary, self.rows())
        if self.collocates:
            yield from (Heading("Often followed by"), Rows.of(Collocate, self.collocates))
        if self.polarity:
            yield from (Heading("Polarity"), Rows(["lexicon", "score"], self.polarity.items()))
        yield not_counted(self.suggestions)


def sketch(store: Store, word: str, *, limit: int = 6, stated: bool = False) -> Sketch:
    subject = question_within(store, "causes", word).phrase
    if subject is None:
        raise WhybaseError("`sketch` takes a word or a phrase. For everything, use: overview")
    word = subject
    causes = ask(store, "causes", word, limit=limit, examples=1, stated=stated)
    form, lemma = " ".join(tokenize(word)), " ".join(store.morphology.lemmas(word))
    is_one_word = " " not in form
    count = store.value("SELECT count FROM words WHERE word = ?", [lemma]) or 0
    polarities = store.rows(_POLARITIES, {"lemma": lemma, "form": form})
    return Sketch(
        word=word,
        lemma=lemma,
        pos=store.morphology.analyse(form).pos if is_one_word else None,
        count=count if is_one_word else None,
        coverage=causes.coverage,
        causes=causes.answers,
        effects=_answers(store, "effects", word, limit, stated),
        before=_answers(store, "before", word, limit, stated),
        after=_answers(store, "after", word, limit, stated),
        collocates=tuple(Collocate(*row) for row in store.rows(_COLLOCATES, [lemma, 2 * limit])),
        polarity={row["lexicon"]: row["score"] for row in polarities},
        suggestions=causes.suggestions,
        notes=causes.notes,
    )


def _answers(store: Store, command: str, word: str, limit: int, stated: bool) -> tuple[Answer, ...]:
    """The `answers` of `ask`, without the rest of its result, which is most of its work."""
    question, phrase, _ = question_within(store, command, word)
    relation = QUESTIONS[question].answers
    search = Search(store, phrase, stated=stated, as_cause=QUESTIONS[question].is_of_a_cause)
    rows = ranked_rows(store, relation, search.links(relation), limit)
    return tuple(row.answer(store, relation, examples=1) for row in rows)
