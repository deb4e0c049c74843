"""`compare`: the causes that set two groups of documents apart."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from whybase.answers.citing import answer_from
from whybase.answers.coverage import CAUSES_ALONE, Census
from whybase.answers.filters.conditions import documents_met_and_unknown, documents_where
from whybase.answers.filters.ordering import every_document
from whybase.answers.index import group_names, index_of
from whybase.answers.links import Links, Relation
from whybase.answers.matching.counted_as import counted_as
from whybase.answers.matching.nearby import nearby
from whybase.answers.matching.search import Search
from whybase.answers.matching.suggestions import suggest
from whybase.answers.notes import file_notes, question_notes
from whybase.answers.questions.full_questions import whose_causes
from whybase.answers.ranking import Row
from whybase.answers.rates.lengths import length_ratio, lengths_of
from whybase.answers.rates.significance import (
    ALPHA,
    excess_within_strata,
    fisher_p,
    holm,
    normal_p,
    wilson_interval,
)
from whybase.answers.results import Answer, Comparison, Coverage, Difference
from whybase.database.integer_arrays import Integers, among, distinct, tally
from whybase.database.store import Store
from whybase.errors import WhybaseError

Sides = tuple[Integers, Integers]  # the documents of each group, ascending

# Most causes are in one or two documents. Those prove nothing, and would swell the correction.
MIN_TESTED_DOCUMENTS = 3
# Below this, the interval of a middling rate is over 30 points wide.
_SMALL_GROUP = 30
_LENGTH_STRATA = 10
# A judgement: a phrase this much commoner in one group carries all its causes with it.
_MUCH_COMMONER = 1.5


class _Tests(NamedTuple):
    """Each cause's test of whether its rate differs between the sides."""

    groups: Integers
    counts: list[tuple[int, int]]  # its documents on each side
    is_tested: np.ndarray
    p: np.ndarray  # corrected for the number tested; 1 where it was not tested
    order: Integers  # indexes of the above, the surest difference first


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
    """The options are those of `KnowledgeBase.compare`."""
    if limit < 1:
        raise WhybaseError("The limit must be 1 or more.")
    phrase = whose_causes(store, "compare", phrase)
    sides, notes = _sides(store, where, against)
    sizes = len(sides[0]), len(sides[1])
    scope = distinct(np.concatenate(sides))
    search = Search(store, phrase, scope, stated=stated, exact=exact, without=without)
    census = Census(search, CAUSES_ALONE)
    coverage = census.coverage(sides[0]), census.coverage(sides[1])
    links = census.links["answers"]
    owner = index_of(store).group[links.other]
    groups, counts, is_tested, corrected, order = _test_causes(owner, links.document_id, sides)
    listed = order[:limit]
    ratio = length_ratio(store, *sides)

    def difference(at: int, name: str) -> Difference:
        row, (first, second) = Row(groups[at], name, links[owner == groups[at]]), counts[at]
        rates, is_beyond = (first / sizes[0], second / sizes[1]), bool(corrected[at] < ALPHA)
        own = [row.links.within(side, stated=False) for side in sides]
        higher_first = slice(None, None, 1 if rates[0] >= rates[1] else -1)
        support = _support(store, row, own[higher_first], examples)
        length_may_explain = (
            is_beyond
            and ratio is not None
            and not _holds_at_like_length(store, own[higher_first], [*sides][higher_first])
        )
        return Difference(
            phrase=name,
            documents=(first, second),
            rates=rates,
            p=float(corrected[at]),
            intervals=(wilson_interval(first, sizes[0]), wilson_interval(second, sizes[1])),
            beyond_chance=is_beyond,
            length_may_explain=length_may_explain,
            thin=support.thin,
            statements=(len(own[0]), len(own[1])),
            support=support,
        )

    matched, words = counted_as(search, census.links.values())
    outside = [each.phrase for each in nearby(search, Relation.CAUSE, links)]
    near_words = suggest(search, phrase, [Relation.CAUSE]) if phrase and not len(links) else ()
    return Comparison(
        phrase=phrase or "",
        where=where,
        against=against,
        sizes=sizes,
        coverage=coverage,
        answers=tuple(map(difference, listed.tolist(), group_names(store, groups[listed]))),
        tested=int(is_tested.sum()),
        differing=int((corrected < ALPHA).sum()),
        matched=matched,
        counted_as=words,
        stated_only=stated,
        exact=exact,
        suggestions=tuple(dict.fromkeys([*outside, *near_words])),
        notes=(*question_notes(search), *file_notes(search), *notes, *_cautions(coverage, ratio)),
    )


def _test_causes(owner: Integers, documents: Integers, sides: Sides) -> _Tests:
    """`owner` has the group of each link's cause, and `documents` each link's document."""
    sizes = len(sides[0]), len(sides[1])
    groups, totals = tally(owner, documents)
    in_first = among(documents, sides[0])
    own_groups, own_totals = tally(owner[in_first], documents[in_first])
    firsts = np.zeros_like(totals)
    firsts[np.searchsorted(groups, own_groups)] = own_totals
    seconds = totals - firsts
    counts = list(zip(firsts.tolist(), seconds.tolist(), strict=True))
    exact_p = cache(lambda pair: fisher_p(pair, sizes))
    raw, corrected = np.array([exact_p(pair) for pair in counts]), np.ones(len(groups))
    is_tested = totals >= MIN_TESTED_DOCUMENTS
    corrected[is_tested] = holm(raw[is_tested].tolist())
    gaps = abs(firsts / sizes[0] - seconds / sizes[1])
    order = np.lexsort([-totals, -gaps, raw, ~is_tested])
    return _Tests(groups, counts, is_tested, corrected, order)


def _sides(store: Store, where: str, against: str | None) -> tuple[Sides, list[str]]:
    """Two groups with no document in common, which the test needs, and notes on who is in them."""
    store.require("sentences", "compare")
    first, unknown = _meeting(store, where, "--where", with_unknown=against is None)
    if against is None:
        everything = every_document(store)
        rest = everything[~among(everything, first)]
        if not len(rest):
            raise WhybaseError(
                "Every document meets the --where condition, so none is left to compare them "
                "with. Narrow it."
            )
        note = f"The rest include documents that lack a value for the condition: {unknown:,}."
        return (first, rest), [f"{note} To leave them out, pass --against."] * bool(unknown)
    second, _ = _meeting(store, against, "--against")
    only = first[~among(first, second)], second[~among(second, first)]
    shared = len(first) - len(only[0])
    if not any(map(len, only)):
        raise WhybaseError(
            "--where and --against choose the same documents. Change one, or leave out --against "
            "to compare with the rest."
        )
    sides, fate = only, "are left out"
    if not len(only[0]):
        sides, fate = (first, only[1]), "count only for --where"
    elif not len(only[1]):
        sides, fate = (only[0], second), "count only for --against"
    return sides, [f"The documents that meet both conditions ({shared:,}) {fate}."] * bool(shared)


def _meeting(
    store: Store, condition: str | None, option: str, *, with_unknown: bool = False
) -> tuple[Integers, int]:
    """The documents that meet the condition, with errors that name its `option`.

    Second, if `with_unknown`, comes the number that lack a value for it.
    """
    if not (condition and condition.strip()):
        raise WhybaseError(f"{option} needs a condition, such as \"site = 'Mill'\".")
    try:
        if with_unknown:
            found, unknown = documents_met_and_unknown(store, condition)
        else:
            found, unknown = documents_where(store, condition), 0
    except WhybaseError as error:
        raise WhybaseError(str(error).replace("--where", option)) from None
    if not len(found):
        raise WhybaseError(
            f"No document meets the {option} condition, so there is nothing to compare. "
            "`causes --by FIELD` lists a field's values, and like '%part%' matches part of one."
        )
    return found, unknown


def _support(store: Store, row: Row, sides: Sequence[Links], examples: int) -> Answer:
    """The row's answer, with all of one side's evidence before the other's."""
    own = [answer_from(store, Relation.CAUSE, "", side, examples) for side in sides if len(side)]
    claims = tuple(claim for answer in own for claim in answer.citations.claims)
    concepts = tuple(concept for answer in own for concept in answer.citations.concepts)
    return replace(
        row.answer(store, Relation.CAUSE, 0),
        evidence=tuple(item for answer in own for item in answer.evidence)[:examples],
        citations=replace(own[0].citations, claims=claims, concepts=concepts),
    )


def _holds_at_like_length(store: Store, links: Sequence[Links], sides: Sequence[Integers]) -> bool:
    """Whether the first side still has the higher rate, with long and short documents apart."""
    lengths = lengths_of(store)
    ordered = np.sort(lengths[np.concatenate(sides)])
    bounds = ordered[np.arange(1, _LENGTH_STRATA) * len(ordered) // _LENGTH_STRATA]

    def spread(ids: Integers) -> Integers:
        return np.bincount(np.searchsorted(bounds, lengths[ids]), minlength=_LENGTH_STRATA)

    counts = [spread(side.documents) for side in links]
    return normal_p(excess_within_strata(counts, [spread(side) for side in sides])) < ALPHA


def _cautions(coverage: Sequence[Coverage], ratio: float | None) -> list[str]:
    """Notes on what may hide a difference or make a false one. `ratio` is `length_ratio`'s."""
    notes, sizes = [], [side.documents for side in coverage]
    names = ("the first group", "the second group")
    if min(sizes) < _SMALL_GROUP:
        notes.append(
            f"With a group of only {min(sizes)}, none but a very large difference can show."
        )
    if ratio:
        notes.append(
            f"The documents of {names[ratio < 1]} are {max(ratio, 1 / ratio):.1f} times as long. "
            "A longer text names more causes, so each difference was checked again among "
            "documents of like length."
        )
    mentions = [side.mentions or 0 for side in coverage]
    rates = [count / size for count, size in zip(mentions, sizes, strict=True)]
    if max(rates) >= _MUCH_COMMONER * min(rates) and fisher_p(mentions, sizes) < ALPHA:
        notes.append(
            f"The thing itself is mentioned far more in {names[rates[0] < rates[1]]}, so any of "
            "its causes is likely to be commoner there."
        )
    return notes
