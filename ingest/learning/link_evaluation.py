"""`evaluate links`: builds labelled passages as any text is built, and scores the links."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from whybase.ingest.build import build
from whybase.ingest.learning.datasets.link_passages import LabelledPassage, read_passages
from whybase.ingest.learning.link_metrics import LinkScore, TextLink, pair_up, text_links
from whybase.ingest.links.extractors import DEFAULT_EXTRACTOR
from whybase.ingest.workers.progress import Watcher
from whybase.knowledge_base import KnowledgeBase

_MIN_SCORES = (0.5, 0.6, 0.7, 0.8, 0.9)
_FOUND_LINKS = """
    SELECT d.name AS passage, c.kind, c.score,
           CASE WHEN c.negated THEN 'negated' WHEN c.hedged THEN 'hedged' ELSE 'asserted' END
               AS stance,
           CASE WHEN NOT c.cause_unknown
               THEN substr(cs.text, c.cause_start + 1, c.cause_end - c.cause_start) END AS cause,
           substr(es.text, c.effect_start + 1, c.effect_end - c.effect_start) AS effect
    FROM causal_claims c
    JOIN sentences cs ON cs.id = c.sentence_id + c.cause_shift
    JOIN sentences es ON es.id = c.sentence_id + c.effect_shift
    JOIN documents d ON d.id = es.document_id
    ORDER BY c.id"""


class LinkMistake(NamedTuple):
    passage: str
    mistake: str  # "wrong" or "missed"
    cause: str | None
    effect: str
    kind: str
    stance: str
    score: float | None
    text: str


@dataclass(frozen=True)
class LinkEvaluation(LinkScore):
    """Negated links and unknown causes count only under `by_stance`."""

    extractor: str
    passages: int
    by_source: dict[str, LinkScore]
    by_kind: dict[str, LinkScore]
    by_stance: dict[str, LinkScore]  # the stance must be right too; "unknown" is for no cause
    by_min_score: dict[float, LinkScore]
    denials_asserted: int  # labelled as negated, and found as asserted or hedged
    mistakes: list[LinkMistake] = field(repr=False)


class _Read(NamedTuple):
    passage: LabelledPassage
    found: list[TextLink]
    labelled: list[TextLink]


class _Judged(NamedTuple):
    passage: LabelledPassage
    link: TextLink
    is_found: bool  # else labelled
    is_matched: bool


def evaluate_links(
    data: str | Path,
    *,
    extractor: str = DEFAULT_EXTRACTOR,
    workers: int | None = None,
    progress: Watcher | None = None,
) -> LinkEvaluation:
    """Score an extractor on passages labelled with links."""
    passages = read_passages(Path(data))
    documents = [{"id": str(at), "text": passage.text} for at, passage in enumerate(passages)]
    found = defaultdict(list)
    with tempfile.TemporaryDirectory(prefix="whybase-") as folder:
        path = Path(folder, "passages.db")
        build(path, documents, extractor=extractor, workers=workers, progress=progress)
        with KnowledgeBase.open(path) as kb:
            for row in kb.sql(_FOUND_LINKS):
                found[int(row.pop("passage"))].append(TextLink(**row))
    read = [_Read(each, found[at], text_links(each)) for at, each in enumerate(passages)]

    counted = list(_judge(read, lambda link: link.is_counted))
    return LinkEvaluation(
        **asdict(_score(counted)),
        extractor=extractor,
        passages=len(passages),
        by_source={
            source: _score([each for each in counted if each.passage.source == source])
            for source in sorted({passage.source for passage in passages} - {""})
        },
        by_kind={
            kind: _score([each for each in counted if each.link.kind == kind])
            for kind in ("stated", "implied")
        },
        by_stance={
            stance: _score_stance(read, stance)
            for stance in ("asserted", "hedged", "negated", "unknown")
        },
        by_min_score={low: _score_above(read, low) for low in _MIN_SCORES},
        denials_asserted=sum(map(_denials_asserted, read)),
        mistakes=[_mistake(each) for each in counted if not each.is_matched],
    )


def _judge(read: Sequence[_Read], keep: Callable[[TextLink], bool]) -> Iterator[_Judged]:
    for passage, all_found, all_labelled in read:
        found, labelled = list(filter(keep, all_found)), list(filter(keep, all_labelled))
        paired = pair_up(found, labelled)
        for at, link in enumerate(found):
            yield _Judged(passage, link, True, at in paired)
        for at, link in enumerate(labelled):
            yield _Judged(passage, link, False, at in paired.values())


def _score(judged: Sequence[_Judged]) -> LinkScore:
    return LinkScore.of(
        [each.is_matched for each in judged if each.is_found],
        [each.is_matched for each in judged if not each.is_found],
    )


def _score_stance(read: Sequence[_Read], stance: str) -> LinkScore:
    def has_it(link: TextLink) -> bool:
        return stance == ("unknown" if link.cause is None else link.stance)

    return _score(list(_judge(read, has_it)))


def _score_above(read: Sequence[_Read], min_score: float) -> LinkScore:
    return _score(list(_judge(read, lambda link: link.is_counted and link.score >= min_score)))


def _denials_asserted(read: _Read) -> int:
    counted = [link for link in read.found if link.is_counted]
    # Where a passage both asserts and denies something, the assertion takes the match.
    labelled = sorted(read.labelled, key=lambda link: link.stance == "negated")
    return sum(labelled[at].stance == "negated" for at in pair_up(counted, labelled).values())


def _mistake(judged: _Judged) -> LinkMistake:
    passage, (cause, effect, kind, stance, score), is_found, _ = judged
    mistake, shown_score = ("wrong", score) if is_found else ("missed", None)
    return LinkMistake(passage.id, mistake, cause, effect, kind, stance, shown_score, passage.text)
