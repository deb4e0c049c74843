"""What a question returns. Fields are the JSON keys, except those kept out of `repr`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from whybase.tabular import Block, Heading, Rows, Tabular

# Character offsets into a sentence: from 0, end excluded.
Span = tuple[int, int]

_TITLES = {"causes": "Causes of", "effects": "Effects of", "before": "Before", "after": "After"}


@dataclass(frozen=True)
class Evidence:
    sentence: str  # or several, where the link reaches across them
    document: str
    pattern: str  # the cue words, if any, or the temporal signal
    cause_span: Span | None  # in a sequence, the earlier event; None where the cause is unknown
    effect_span: Span  # in a sequence, the later event
    hedged: bool
    kind: str  # stated, implied or sequence
    score: float | None  # the chance that a causal link was read rightly


@dataclass(frozen=True)
class Citations:
    """Every claim behind a count, for `evidence` to page through."""

    table: str
    claims: tuple[int, ...]
    concepts: tuple[int, ...]  # how each claim words the answer
    file_state: tuple[int, ...]  # ids are used again, so they hold only for this state of the file


@dataclass(frozen=True)
class Tally:
    phrase: str
    documents: int


@dataclass(frozen=True)
class Answer:
    phrase: str
    count: int  # of statements
    documents: int
    stated: int  # these two add up to `count`, but are 0 for a sequence
    implied: int
    hedged: int  # statements that say "may", "probably" and the like
    patterns: int  # how many different cues or signals tell it
    confidence: float  # from 0 to 1; orders the strength of support, and is not a probability
    thin: bool  # it rests on one or two statements
    wordings: tuple[str, ...]  # the commonest of those counted under `phrase`
    beneath: tuple[Tally, ...]  # more of them, with their documents
    evidence: tuple[Evidence, ...]  # the clearest few
    citations: Citations = field(repr=False, compare=False)
    answers: tuple["Answer", ...] = ()  # its own causes, or its own effects, on request

    @property
    def example(self) -> tuple[str | None, str | None]:
        """Its clearest sentence and that sentence's document, if it came with any."""
        return next(((e.sentence, e.document) for e in self.evidence), (None, None))


@dataclass(frozen=True)
class ImportedAnswer:
    phrase: str
    count: int
    source: str


@dataclass(frozen=True)
class Coverage:
    """Numbers of documents, which overlap. None is a figure that the file cannot give."""

    documents: int  # that were searched
    mentions: int | None  # includes all of those below
    explained: int | None  # give at least one answer, listed or not
    unknown: int | None  # say that the cause is not known
    in_sequence: int | None  # tell what came just before, or just after
    statements: int  # links behind all the answers, listed or not

    @property
    def is_story(self) -> bool:
        """Whether more documents tell a sequence than give an answer."""
        return (self.in_sequence or 0) > (self.explained or 0)

    @property
    def summary(self) -> str:
        """The figures that the file gives, in one line."""
        figures = {
            "Documents searched": self.documents,
            "mentioning it": self.mentions,
            "with an answer": self.explained,
            "with a sequence": self.in_sequence or None,
            "saying that the cause is unknown": self.unknown or None,
        }
        return " · ".join(f"{name}: {n:,}" for name, n in figures.items() if n is not None)


@dataclass(frozen=True)
class Group:
    """The documents that share one value of a field."""

    value: str | None
    coverage: Coverage
    answers: tuple[Tally, ...]  # the question's answers, counted in this group alone
    sequence: tuple[Tally, ...]
    rate: float | None = None  # the share that mention the phrase or, with none, are explained


@dataclass(frozen=True)
class Trend:
    """One row's course over time. `periods`, `documents` and `rates` run in step."""

    phrase: str
    # The question as a whole, which comes first, is "mentions" or else "explained". A row is an
    # "answer" or a "sequence" or, in an overview, an "event" or a "cause".
    kind: str
    periods: tuple[str, ...]  # in time order: the dated groups' values, and the gaps between
    documents: tuple[int, ...]
    rates: tuple[float | None, ...]  # shares of each period's documents; None in a gap
    halves: tuple[float, float] | None  # the rate in the earlier documents, and in the later
    direction: str | None  # "rising" or "falling", if beyond chance
    p: float | None  # corrected for the number of trends; None with too few periods to test
    # Without a direction, these tell of a change that is beyond chance, but is not steady.
    peak: str | None  # a period that stands out
    shift: str | None = None  # "higher" or "lower" in the later half, even without the peak


@dataclass(frozen=True)
class CountedWord:
    """A word of the question that was met by more than itself and its family."""

    word: str
    near: tuple[str, ...]  # the words that stood for it, the commonest first
    anything: bool  # it is so general that any phrase with the rest of the question counted
    elsewhere: int  # documents in which it stood only outside the phrase


@dataclass(frozen=True)
class Nearby:
    """A group that lies just outside the question, and is not counted."""

    phrase: str
    documents: int
    reason: str  # "opposite", as less rain is to rain; or "larger", with much the same answers
    answers: tuple[Tally, ...]


@dataclass(frozen=True)
class Answers(Tabular):
    question: str  # causes, effects, before or after
    phrase: str  # what it is asked of, without the "why do" of a full question; "" for everything
    coverage: Coverage
    answers: tuple[Answer, ...]
    sequence: tuple[Answer, ...]  # what came just before a thing, or just after: order, not cause
    negated: tuple[Answer, ...]
    unknown: Answer | None  # the statements that the cause is not known
    imported: tuple[ImportedAnswer, ...]
    matched: tuple[Tally, ...]  # the commonest wordings that were taken to mean `phrase`
    counted_as: tuple[CountedWord, ...]
    nearby: tuple[Nearby, ...]
    where: str | None
    stated_only: bool  # implied links were left out
    exact: bool  # so were near words
    without: tuple[str, ...]  # and phrases that hold any of these words
    by: str | None
    groups: tuple[Group, ...]
    suggestions: tuple[str, ...]  # those of `nearby`, and near words where there is no evidence
    notes: tuple[str, ...]
    trends: tuple[Trend, ...] = ()  # if `by` divides time

    @property
    def is_story(self) -> bool:
        """Whether the sequence is the main answer, because more documents tell it that way."""
        return self.coverage.is_story or not self.answers

    @property
    def title(self) -> str:
        return f"{_TITLES[self.question]} {self.phrase or 'anything'}"

    def rows(self) -> Rows:
        """A row for each answer or, with `by`, for each group."""
        return self._group_rows() if self.by else self._answer_rows()

    def _answer_rows(self) -> Rows:
        is_causal = self.question in ("causes", "effects")
        kinds = {
            "causal": self.answers if is_causal else (),
            "unknown": (self.unknown,) if self.unknown else (),
            "sequence": self.sequence if is_causal else self.answers,
            "negated": self.negated,
        }
        rows: list[list] = []

        def add(kind: str, parent: str, answers: Sequence[Answer]) -> None:
            for answer in answers:
                shown = _kind_of_evidence(answer) if kind == "causal" else kind
                row = [answer.phrase, answer.count, answer.documents, shown, parent]
                rows.append([*row, *answer.example, answer.stated, answer.implied, answer.thin])
                add(kind, answer.phrase, answer.answers)

        for kind, answers in kinds.items():
            add(kind, self.phrase, answers)
        rows += [
            [pair.phrase, pair.count, None, "imported", self.phrase, None, pair.source, *[None] * 3]
            for pair in self.imported
        ]
        columns = {"phrase": str, "count": int, "documents": int, "kind": str, "of": str}
        columns |= {"sentence": str, "document": str, "stated": int, "implied": int, "thin": bool}
        return Rows.typed(columns, rows)

    def _group_rows(self) -> Rows:
        phrases = [answer.phrase for answer in self.answers]
        phrases += [f"{answer.phrase} (sequence)" for answer in self.sequence]
        return _group_rows(str(self.by), self.groups, phrases)

    def _blocks(self) -> Iterator[Block]:
        yield Heading(self.title)
        yield narrowing(self.where, self.stated_only, self.exact, self.without)
        yield self.coverage.summary
        yield _counted(self.matched)
        is_nested = any(answer.answers for answer in (*self.answers, *self.sequence))
        yield self._answer_rows().without(*["of"] * (not is_nested))
        if self.by:
            yield from (Heading(f"By {self.by}"), self._group_rows())
        yield not_counted(self.suggestions)


@dataclass(frozen=True)
class Event:
    """One of the main things that happen."""

    phrase: str
    documents: int  # in which a cause of it was found
    causes: tuple[Answer, ...]
    support: Answer  # all the statements of its causes, and its own wordings


@dataclass(frozen=True)
class Overview(Tabular):
    coverage: Coverage
    events: tuple[Event, ...]
    causes: tuple[Answer, ...]  # the commonest, of whatever event
    questions: tuple[str, ...]  # to ask next, as commands
    where: str | None
    stated_only: bool
    by: str | None
    groups: tuple[Group, ...]  # their `answers` count the events
    notes: tuple[str, ...]
    trends: tuple[Trend, ...] = ()  # if `by` divides time

    def rows(self) -> Rows:
        """A row for each cause of each event or, with `by`, for each group."""
        return self._group_rows() if self.by else self._event_rows()

    def _event_rows(self) -> Rows:
        columns = {"event": str, "event_documents": int, "cause": str, "documents": int}
        rows = [
            [event.phrase, event.documents, cause.phrase, cause.documents, cause.thin]
            for event in self.events
            for cause in event.causes
        ]
        return Rows.typed({**columns, "thin": bool}, rows)

    def _group_rows(self) -> Rows:
        return _group_rows(str(self.by), self.groups, [event.phrase for event in self.events])

    def _blocks(self) -> Iterator[Block]:
        yield Heading("What happens most, and why")
        yield narrowing(self.where, self.stated_only)
        yield from (self.coverage.summary, self._event_rows())
        if self.causes:
            yield Heading("The commonest causes")
            yield Rows.of(Answer, self.causes).without("hedged", "patterns", "confidence")
        if self.by:
            yield from (Heading(f"By {self.by}"), self._group_rows())


@dataclass(frozen=True)
class Difference:
    """One cause in two groups of documents. Each pair is for `where`, and then for `against`."""

    phrase: str
    documents: tuple[int, int]
    rates: tuple[float, float]  # shares of the groups' sizes
    p: float  # of Fisher's exact test, corrected for the number of causes tested
    intervals: tuple[tuple[float, float], tuple[float, float]]  # Wilson's, 95%, for each rate
    beyond_chance: bool
    length_may_explain: bool  # it is beyond chance, but not among documents of like length
    thin: bool
    statements: tuple[int, int]
    support: Answer  # both groups' statements, first those of the group with the higher rate


@dataclass(frozen=True)
class Comparison(Tabular):
    """The causes that set two groups of documents apart. No document is in both."""

    phrase: str  # "" for all causes
    where: str
    against: str | None  # None is the rest
    sizes: tuple[int, int]
    coverage: tuple[Coverage, Coverage]
    answers: tuple[Difference, ...]  # the surest first
    tested: int  # causes, listed or not
    differing: int  # those of them that are beyond chance
    matched: tuple[Tally, ...]
    counted_as: tuple[CountedWord, ...]
    stated_only: bool
    exact: bool
    suggestions: tuple[str, ...]
    notes: tuple[str, ...]

    def rows(self) -> Rows:
        """A row for each cause. Group "a" is that of `where`."""
        columns = {
            "phrase": str,
            **dict.fromkeys(["documents_a", "documents_b", "size_a", "size_b"], int),
            **dict.fromkeys(["rate_a", "rate_b", "low_a", "high_a", "low_b", "high_b", "p"], float),
            **dict.fromkeys(["beyond_chance", "length_may_explain", "thin"], bool),
            **dict.fromkeys(["sentence", "document"], str),
        }
        rows = [
            [
                row.phrase,
                *row.documents,
                *self.sizes,
                *row.rates,
                *row.intervals[0],
                *row.intervals[1],
                row.p,
                row.beyond_chance,
                row.length_may_explain,
                row.thin,
                *row.support.example,
            ]
            for row in self.answers
        ]
        return Rows.typed(columns, rows)

    def _blocks(self) -> Iterator[Block]:
        yield Heading(f"Causes of {self.phrase or 'anything'}, compared")
        yield narrowing(None, self.stated_only, self.exact)
        yield f"A: {self.where} · {self.coverage[0].summary}"
        yield f"B: {self.against or 'the rest'} · {self.coverage[1].summary}"
        yield _counted(self.matched)
        # All 17 columns would not fit across a page.
        yield self.rows().without("size_a", "size_b", "low_a", "high_a", "low_b", "high_b")
        yield not_counted(self.suggestions)


@dataclass(frozen=True)
class Edge:
    cause: str
    effect: str
    count: int
    documents: int | None  # None for an imported pair
    source: str  # "text", or the name that the pair was imported under
    stated: int | None  # these two add up to `count`, but are None for an imported pair
    implied: int | None


def _kind_of_evidence(answer: Answer) -> str:
    if answer.evidence:
        return answer.evidence[0].kind
    return "stated" if answer.stated else "implied"


def _group_rows(by: str, groups: Sequence[Group], phrases: Sequence[str]) -> Rows:
    """Each group's counts, and then its rates."""
    figures = ["documents", "mentions", "explained", "unknown", "in_sequence"]
    rows = []
    for group in groups:
        coverage = [getattr(group.coverage, figure) for figure in figures]
        counts = [tally.documents for tally in group.answers + group.sequence]
        rates = [count / group.coverage.documents for count in counts]
        rows.append([group.value, *coverage, *counts, group.rate, *rates])
    # Not `Rows.typed`: a phrase may share its name with another column.
    counted, rated = [*figures, *phrases], ["rate", *(f"{phrase} (rate)" for phrase in phrases)]
    types = [str, *[int] * len(counted), *[float] * len(rated)]
    return Rows([by, *counted, *rated], rows, dict(enumerate(types)))


def narrowing(
    where: str | None, stated_only: bool, exact: bool = False, without: Sequence[str] = ()
) -> str:
    """What narrowed a question, in one line."""
    named = [f"where {where}"] * bool(where) + ["stated links only"] * stated_only
    return " · ".join([*named, *["exact"] * exact, *(f"not {words}" for words in without)])


def _counted(matched: Sequence[Tally]) -> str:
    wordings = ", ".join(f"{each.phrase} ({each.documents:,})" for each in matched)
    return wordings and f"Counted: {wordings}"


def not_counted(suggestions: Sequence[str]) -> str:
    return f"Not counted here: {', '.join(suggestions)}." if suggestions else ""
