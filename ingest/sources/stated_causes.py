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
_NO_VALUE = re.compile(
    r"""[\W\d]* | n/?a | none | nil | null | no | tb[acd] | pending | under[ ]investigation
      | to[ ]be[ ](?:confirmed|determined) | not[ ](?:applicable|specified|stated) | unspecified
      | misc(?:ellaneous)? | (?:all[ ])?others?(?:(?:[ ]\w+)?[ ](?:cause|reason)s?)?
      | (?:other\W+)? (?:please[ ])? (?:specify|see[ ]\w+(?:[ ]above|[ ]below)?) \)?""",
    re.IGNORECASE | re.VERBOSE,
)


def with_stated_causes(causes: str, effect: str, text: str) -> str:
    """The text, below its causes and their effect. Causes such as "n/a" are left out."""
    items = (
        item.strip(" .")
        for _, sentence in clean_sentences(causes)
        for item in _SEPARATOR.split(sentence)
    )
    listed = "; ".join(item for item in items if not _NO_VALUE.fullmatch(item))
    # What does not fit in a sentence is read as plain text.
    first, *overflow = textwrap.wrap(listed, MAX_SENTENCE_CHARS - len(ARROW)) or [""]
    return PART_BREAK.join(filter(None, [first and first + ARROW, effect, text, *overflow]))
