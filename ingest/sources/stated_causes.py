"""Writes the value of --cause-field into a document's text, so that its links have evidence.

    Worn bearing; no grease ⟹
    The conveyor stopped.

The causes are one sentence that ends in the arrow, and the first sentence below is their effect.
Since all this is stored text, `upgrade` and `merge` need know nothing of the field.
"""

import re
import textwrap

from whybase.english.sentences import MAX_SENTENCE_CHARS
from whybase.ingest.sources.cleaning import PART_BREAK, clean_sentences

ARROW = " ⟹"

_SEPARATOR = re.compile(r"[;|]")
_NO_VALUE = re.compile(r"n/?a|none|nil|null|no|other|tb[acd]|pending|not applicable|[\W\d]*", re.I)


def with_stated_causes(causes: str, effect: str, text: str) -> str:
    items = (
        item.strip(" .")
        for _, sentence in clean_sentences(causes)
        for item in _SEPARATOR.split(sentence)
    )
    listed = "; ".join(item for item in items if not _NO_VALUE.fullmatch(item))
    # What does not fit in a sentence is read as plain text.
    first, *overflow = textwrap.wrap(listed, MAX_SENTENCE_CHARS - len(ARROW)) or [""]
    return PART_BREAK.join(filter(None, [first and first + ARROW, effect, text, *overflow]))
