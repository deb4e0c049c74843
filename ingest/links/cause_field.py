"""The links that --cause-field states, as sources/stated_causes.py has written them in the text."""

import re
from collections.abc import Sequence
from itertools import takewhile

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
_WORD = re.compile(r"\S+")


def field_links(sentences: Sequence[str], morphology: Morphology) -> list[Link]:
    """From each cause that opens a document to the first statement below them."""
    causes = [text.removesuffix(ARROW) for text in takewhile(_is_cause, sentences)]
    below = range(len(causes), len(sentences))
    at = next((at for at in below if not GREETING.fullmatch(sentences[at])), None)
    if not causes or at is None:
        return []
    effect = Span(at, *_event_in(sentences[at], morphology))
    spans = (None if _UNKNOWN.fullmatch(c) else Span(n, 0, len(c)) for n, c in enumerate(causes))
    return [Link(cause, effect, "stated", "asserted", 1.0) for cause in spans]


def apart_from(stated: Sequence[Link], found: Sequence[Link]) -> list[Link]:
    """An extractor's links, without those that join a stated cause to the text a second time."""
    causes = len(stated)
    return [
        link
        for link in found
        if link.cause is None or (link.cause.sentence < causes) == (link.effect.sentence < causes)
    ]


def _event_in(sentence: str, morphology: Morphology) -> tuple[int, int]:
    """The longest end of the sentence, after any date and time, that can be put as a phrase."""
    end, wording = len(sentence.rstrip(".!")), SentenceWording(sentence, morphology)
    dateline = _DATELINE.match(sentence)
    starts = (word.start() for word in _WORD.finditer(sentence, dateline.end() if dateline else 0))
    return next((start for start in starts if wording.phrase(start, end).text), 0), end


def _is_cause(sentence: str) -> bool:
    return sentence.endswith(ARROW)
