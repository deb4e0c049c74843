"""Whether an export goes on with the reports of earlier ones, or only uses their ids again."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from whybase.ingest.identity.likeness import RELATED, are_related, likenesses
from whybase.ingest.identity.versions import Version, Versions, grouped, id_key, with_text

# Comparing this many texts settles a majority to within some 6%.
_MAX_COMPARED = 300
# One or two rows may be blanked on purpose. More suggest that the export lost its text column.
_MAX_BLANKED = 2

# So short a text, under several ids, is a stock phrase such as "No comment", and proves nothing.
_STOCK_WORDS = 3

# Rows that have ids, by id. An export may hold several rows under one.
Reports = dict[str, list[Version]]


def by_id(rows: Iterable[Version]) -> Reports:
    return grouped(rows, lambda row: id_key(row.name))


def by_series(versions: Iterable[Version]) -> dict[int, list[Version]]:
    return grouped(versions, lambda version: version.series)


def were_never_compared(series: int, other: int) -> bool:
    """Whether both were stored without ids, or by format 1, and so may hold one report twice."""
    return series < 0 and other < 0


def nearest_series(row: Version, held: list[Version]) -> int | None:
    """Of the series that these versions of its id are in, the one that a row belongs to."""
    worded = with_text(held)
    if len({version.series for version in worded}) < 2 or not row.has_text:
        return (worded or held)[0].series if held else None
    scores = likenesses((version.text, row.text) for version in worded)
    ranks = [
        (version.shares_a_source(row), score) for version, score in zip(worded, scores, strict=True)
    ]
    return worded[ranks.index(max(ranks))].series


def replaced(held: list[Version], rows: list[Version]) -> list[Version]:
    """Which of a report's present versions its newer `rows` replace.

    Several rows under one id, such as a ticket's comments, are not versions of one another, and an
    export need not hold them all. There, only the rows that were edited or blanked go.
    """
    unchanged = _shared_hashes(held, rows)
    old = [version for version in held if version.content_hash not in unchanged]
    new = [row for row in rows if row.content_hash not in unchanged]
    if (len(held) == len(rows) == 1) or not all(row.has_text for row in new):
        return old
    texts = {row.text_key for row in new}
    compared = new if len(old) * len(new) <= _MAX_COMPARED else []
    return [
        version
        for version in old
        if not version.has_text
        or version.text_key in texts
        or any(are_related(version.text, row.text) for row in compared)
    ]


def series_continued(reports: Reports, versions: Versions) -> set[int]:
    """The series that `reports` continue, among those that share ids with them."""
    shared: defaultdict[int, list[tuple[list[Version], list[Version]]]] = defaultdict(list)
    for name, rows in reports.items():
        for series, held in by_series(versions.with_id(name)).items():
            shared[series].append((held, rows))
    return {series for series, pairs in shared.items() if _continues(pairs)}


def _continues(shared: list[tuple[list[Version], list[Version]]]) -> bool:
    """Whether an export continues a series: not if most shared ids come with unrelated text.

    `shared` has the stored versions and the new rows of each id that both have.
    """
    uses = Counter(rows[0].text_key for _, rows in shared if rows[0].has_text)
    same, blanked, edited, one_source = 0, 0, [], False
    for held, rows in shared:
        old, new = with_text(held), with_text(rows)
        one_source = one_source or any(map(rows[0].shares_a_source, held))
        if _shared_hashes(held, rows):
            same += 1
        elif {version.text_key for version in old} & {row.text_key for row in new}:
            same += uses[new[0].text_key] == 1 or len(new[0].text.split()) > _STOCK_WORDS
        elif old and new:
            edited.append((old[0], new[0]))
        elif old:
            blanked += 1
    unrelated = blanked if blanked > _MAX_BLANKED else 0.0
    compared = same + len(edited) + unrelated
    if not compared:
        return one_source
    if edited and 2 * same < compared:
        sample = edited[:: math.ceil(len(edited) / _MAX_COMPARED)]
        scores = likenesses((old.text, new.text) for old, new in sample)
        # A borderline text from another source may be chance, unless a second report agrees.
        is_trusted = one_source or same + sum(score >= RELATED for score in scores) > 1
        unlike = sum(score < RELATED if is_trusted else score <= RELATED for score in scores)
        unrelated += len(edited) * unlike / len(sample)
    return 2 * unrelated <= compared


def _shared_hashes(held: list[Version], rows: list[Version]) -> set[str]:
    return {version.content_hash for version in held} & {row.content_hash for row in rows}
