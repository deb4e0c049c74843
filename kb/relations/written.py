"""Finds a marker that is written in a sentence and ties it to the sentence before."""

import re

from whybase.english.tokens import fold
from whybase.relations.markers import MARKERS, Marker

# Not among the PDTB's connectives, but just as explicit.
_ALSO_WRITTEN = [
    Marker(text, relation, "opener")
    for relation, texts in {
        "comparison": "even so, despite this, despite that, in spite of this, all the same",
        "contingency": "because of this, because of that, due to this, for this reason, "
        "for that reason, that is why, that's why, this is why, as a consequence",
        "temporal": "afterwards, after that, after this, before that, before this, eventually, "
        "at last, in the meantime, at the same time, soon after, since then, until then",
    }.items()
    for text in texts.split(", ")
]
_MARKERS = {marker.text: marker for marker in (*MARKERS, *_ALSO_WRITTEN) if marker.kind != "paired"}
_ANY = "|".join(map(re.escape, sorted(_MARKERS, key=len, reverse=True)))
_MARKER = re.compile(rf"(?<![\w-])(?:{_ANY})(?![\w'-])")
_PAUSE = re.compile(r"\s*[,;:—–]")
_NEW_CLAUSE = re.compile(
    r"[;:]|\b(?:and|but|or|so|that|which|who|if|when|because|while|not only)\b"
)
_STANDING_ALONE = ("because", "although", "though", "whereas", "unless")
# These begin like a marker and are none, or take their first argument from their own sentence.
_LOOKALIKE = re.compile(
    r"(?:in addition|in contrast) (?:to|with)\b|(?:instead|as a result|as a consequence) of\b"
    r"|however (?:much|many|hard|long)\b|so (?:many|much|far|few|long)\b"
    r"|thus far\b|yet another\b|later (?!t?his\b)\w+s\b"
)


def written_marker(sentence: str) -> Marker | None:
    """The marker, if any, that states how a sentence relates to the one before."""
    # "And" alone joins anything, so it is passed over: "And then" counts as "then".
    text = re.sub(r"^\W*(?:and\b\W*)?", "", fold(sentence))
    return opening_marker(text) or _inside(text)


def opening_marker(text: str) -> Marker | None:
    """The marker that a folded sentence starts with, if it points back to the sentence before."""
    match = _MARKER.match(text)
    if not match:
        return None
    marker = _MARKERS[match[0]]
    if marker.kind == "subordinator":
        # With a comma it has both its clauses: "Because it rained, we left."
        return marker if marker.text in _STANDING_ALONE and not _PAUSE.search(text) else None
    if marker.kind == "aside":
        return marker if _PAUSE.match(text, match.end()) else None
    return None if _LOOKALIKE.match(text) else marker


def _inside(text: str) -> Marker | None:
    """A marker in the first clause: "He therefore left", "The driver, however, was unhurt"."""
    for match in _MARKER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        marker = _MARKERS[match[0]]
        if _NEW_CLAUSE.search(text, 0, match.end()) or before.count(",") > 1:
            break
        set_off = before.endswith(", ") and not re.match(r"\s*\w", after)
        if set_off or (marker.kind == "floating" and "," not in before):
            return None if _LOOKALIKE.match(text, match.start()) else marker
    return None
