"""Tags a sentence from a dictionary and a few rules of context, many times faster than a parse.

A word first gets the tag it has on its own. A small letter marks a choice still open:

    e  past tense or participle    g  -ing, usually a verb    h  -ing, usually a noun
    v  usually a verb              z  the same, with -s       n  usually a noun, but can be a verb
    j  adjective or noun           d  determiner or pronoun   t  "to"     w  "that"    s  "'s"
    b  "by"                        u  "used", "called": seldom the verb of a clause    l  "left"
    p  a pronoun that can only be a subject
"""

import re
from functools import lru_cache

from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.morphology import Morphology
from whybase.english.word_classes import UNPUNCTUATED_BE, UNPUNCTUATED_MODALS
from whybase.ingest.links.grammar import vocabulary
from whybase.ingest.links.grammar.tagged import Tagged, plain_word, split_words

_BY_CLASS = {
    **{"determiner": "D", "pronoun": "O", "preposition": "P", "conjunction": "K", "modal": "Y"},
    **{"auxiliary": "X", "adverb": "R", "number": "#", "adjective": "J", "noun": "N"},
}
_SPECIAL = {
    "K": "after before until till since as following",
    "C": "and or but nor",
    "W": "which who whom",
    "Y": " ".join(["do does did", *UNPUNCTUATED_MODALS]),
    "X": " ".join(UNPUNCTUATED_BE),
    "R": """so yet once later soon again away back never still almost about approximately
        afterward afterwards prior forward backward backwards instead today yesterday tomorrow
        please""",
    "P": "thru according including regarding concerning",
    "E": "done",
    "G": "doing",
    "S": "'",
    ",": ", ( ) — – - --",
    ".": ". ; : ! ?",
    "d": "her this these those some all both each another many several one most much few last",
    "e": "hit cut put set shut split burst quit hurt let spread cast read upset fell",
    "u": "used called named located known situated based",
    "l": "left",
    "p": "i he she we they",
    "t": "to",
    "w": "that",
    "s": "'s",
    "b": "by",
}
_FIXED_TAGS = {
    **{form: _BY_CLASS[pos] for form, (_, pos) in FUNCTION_WORDS.items()},
    **{form: tag for tag, forms in _SPECIAL.items() for form in forms.split()},
}

# In order: (what to find, the tag that its last letter gets).
_CONTEXT = [
    (r"(?<=[Op])s", "X"),  # it's
    (r"s", "S"),
    (r"[eg]R?l|l(?=C[jR])", "R"),  # veered left
    (r"[DSJPbt]l|[NnJjv][C,]l(?=[NnJjv])", "j"),  # the left wing
    (r"l", "e"),
    (r"d(?=[JjNnMvzh#])|(?<![NnMvzh,e])w(?=[JjNnh])", "D"),  # her arm, of that size
    (r"d", "O"),
    (r"(?<=[NnMIvzh,])w(?=R*[XYeuvz])", "W"),  # a bolt that broke
    (r"(?<=[DSJ])j(?![JjNnMvzgh#]|[C,][Jj])", "N"),  # the front collapsed
    (r"(?:[DS]R?|[JPb])[eu](?=[JjNnvzhg])|[DSJ]g(?=[JjNnvz])", "J"),  # a forced landing
    (r"t(?=R?(?:[vX]|[nje][DO]|e(?![JjNnh])))", "T"),  # to stop
    (r"TR?[vnje]|Y[ROp]*[vne]", "B"),  # did not stop
    (r"[DS][eu]|(?:[DS]|(?<![eR])[Jj])[gh]", "N"),  # a cut, poor planning
    (r"(?<=[Nn])[gh](?=[.,CKe])", "N"),  # the floor opening
    (r"XR*[gh]|[KC,]h(?=[DO])", "G"),  # was climbing
    (r"XR*[eu]|(?<=[NnM,K])(?:e(?=b)|u)", "E"),  # was struck, a hole made by
    # The present tense: she climbs, water boils, open the valve
    (r"[OpW]R*[vzn]|[NMIn]R*(?:z(?![eXY])|[vn](?=[DO]))|(?:^|[C,])R*[vz](?=[DO])", "V"),
]
_RULES = [(re.compile(pattern), tag) for pattern, tag in _CONTEXT]
_LABEL = re.compile(r"[NDM](?=#[NJG])|N(?=M)")
# What each choice becomes if no rule has settled it.
_DEFAULTS = str.maketrans("eughvznjtwbp", "VVGNNNNJPKPO")


class WordTags(dict[str, str]):
    """The tag that each written word has on its own, worked out when first asked for."""

    # Endless new words must not grow a worker.
    MAX_WORDS = 200_000

    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology

    def __missing__(self, written: str) -> str:
        if len(self) >= self.MAX_WORDS:
            self.clear()
        self[written] = tag = self._look_up(written)
        return tag

    def _look_up(self, written: str) -> str:
        word = plain_word(written)
        if word in _FIXED_TAGS and written not in ("US", "May"):
            return _FIXED_TAGS[word]
        if written[0].isupper() and "#" in written:
            return "I"
        if written[0].isdigit():
            return "#"
        if written[0].isupper() and (not written.isupper() or len(written) < 3):
            return "M"
        last = word.rpartition("-")[2]
        readings = self._morphology.readings(last)
        best = readings[0]
        if written.isupper() and best.pos == "noun" and not best.weight:
            return "M"
        verb = next((reading for reading in readings if reading.pos == "verb"), None)
        if verb and last.endswith("ing") and verb.lemma != last:
            return "h" if best.pos == "noun" else "g"
        if verb and (last.endswith("ed") or verb.weight * 2 > best.weight):
            inflected = verb.lemma != last or (last.endswith("ed") and not verb.weight)
            if inflected and not last.endswith("s"):
                return "e"
        if last != word:
            return "j" if best.pos == "adjective" else "N"
        if best.pos == "verb":
            return "z" if best.lemma != word else "v"
        if best.pos == "adjective":
            return "j" if any(reading.pos == "noun" for reading in readings) else "J"
        return "n" if verb and best.pos == "noun" else _BY_CLASS.get(best.pos, "N")


@lru_cache(1)
def word_tags(morphology: Morphology) -> WordTags:
    return WordTags(morphology)


def tag(text: str, morphology: Morphology) -> Tagged:
    written, offsets = split_words(text)
    if written and "#" not in written[0]:
        written[0] = written[0].lower()
    tags = "".join(map(word_tags(morphology).__getitem__, written))
    tags = _apply_rules(tags, _RULES)
    words = list(map(plain_word, written))
    return Tagged(words, offsets, _settle_labels(words, tags.translate(_DEFAULTS)), morphology)


def _settle_labels(words: list[str], tags: str) -> str:
    """Keep a label inside its noun chunk: "the No. 4 valve", "type 2 diabetes", "vitamin C"."""
    for found in _LABEL.finditer(tags):
        at = found.start()
        if found.group() == "N" and tags[at + 1] == "M":
            is_label = len(words[at + 1]) == 1 or tags.startswith("N", at + 2)
            pair = "NN" if is_label else "NM"
        elif words[at] in vocabulary.NUMBERED:
            pair = "##"
        else:
            pair = "NN" if words[at] in ("type", "stage") else tags[at : at + 2]
        tags = tags[:at] + pair + tags[at + 2 :]
    return tags


def _apply_rules(tags: str, rules: list[tuple[re.Pattern[str], str]]) -> str:
    """Rule by rule, give the last word of each match the rule's tag."""
    for rule, new_tag in rules:
        found = rule.search(tags)
        while found:
            end = found.end()
            tags = tags[: end - 1] + new_tag + tags[end:]
            found = rule.search(tags, end)
    return tags
