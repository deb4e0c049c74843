"""The links that --cause-field states, as sources/stated_causes.py has written them in the text."""

import re
from collections.abc import Sequence

from whybase.english.morphology import Morphology
from whybase.ingest.links.spans import Link, Span
from whybase.ingest.links.wording import SentenceWording
from whybase.ingest.sources.cleaning.mail import GREETING
from whybase.ingest.sources.stated_causes import ARROW

PATTERN = "field"

_UNKNOWN = re.compile(
    r"(?:cause )?(?:unk(?:nown)?|undetermined|not (?:known|determined))(?: cause)?", re.IGNORECASE
)
_DATELINE = re.compile(
    r"""(?:on|at|about|around|approximately)[ ]
    (?: (?: on | at | about | around | approx\w* | \d\S* | [ap]\.?m | [ecmp][sd]t | utc | hours
          | hrs | \w+day | [a-z]+(?=\.?[ ]\d+\w{0,2},?[ ]\d{4}) ) [.,]*[ ] )+""",
    re.IGNORECASE | re.VERBOSE,
)
_ITEM = re.compile(r"[^; ][^;]*")
_WORD = re.compile(r"\S+")


def field_links(sentences: Sequence[str], morphology: Morphology) -> list[Link]:
    """A link from each cause in a document's opening sentence to the first statement below it."""
    if not sentences[0].endswith(ARROW):
        return []
    at = next((at for at, text in enumerate(sentences) if at and not GREETING.fullmatch(text)), 0)
    if not at:
        return []
    effect = Span(at, *_event_in(sentences[at], morphology))
    items = _ITEM.finditer(sentences[0].removesuffix(ARROW))
    causes = (None if _UNKNOWN.fullmatch(item[0]) else Span(0, *item.span()) for item in items)
    return [Link(cause, effect, "stated", "asserted", 1.0) for cause in causes]


def without_field_links(links: Sequence[Link]) -> list[Link]:
    """An extractor's links, without those between the field (sentence 0) and the text below."""
    return [
        link
        for link in links
        if link.cause is None or (link.cause.sentence == 0) == (link.effect.sentence == 0)
    ]


def _event_in(sentence: str, morphology: Morphology) -> tuple[int, int]:
    """The longest end of the sentence, after any date and time, that can be put as a phrase."""
    end, wording = len(sentence.rstrip(".!")), SentenceWording(sentence, morphology)
    dateline = _DATELINE.match(sentence)
    starts = (word.start() for word in _WORD.finditer(sentence, dateline.end() if dateline else 0))
    return next((start for start in starts if wording.phrase(start, end).text), 0), end
