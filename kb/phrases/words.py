"""The words of a phrase or a question: abbreviations written out, and compounds made one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.light_words import HURTING, JOINTS, POINTERS, VERB_MODIFIERS
from whybase.english.tokens import tokenize
from whybase.phrases.short_forms import ShortForms
from whybase.phrases.terms import BACKWARD, NEGATION, Terms, phrasal_term

# Shorter halves are chance: "car pet", "sea son".
LETTERS_IN_A_HALF = 4
_SILENT_CLASSES = frozenset({"determiner", "pronoun", "auxiliary", "modal", "conjunction"})
_AFFIXES = re.compile(r"^non-|-(?:induced|related|caused)$")
_ACHES = HURTING | {"ache", "muscle", "pain", "problem", "spasm", "surgery"}
_PLACES_ON_A_BACK = frozenset({"low", "lower", "upper", "mid", "middle"})

# The user's own come last, and so win. One that is its own phrase overrules a learnt one.
_ALIASES = "SELECT word, phrase FROM abbreviations UNION ALL SELECT word, phrase FROM aliases"
_IS_NOUN = "SELECT 1 FROM dictionary WHERE form = ?1 AND lemma = ?1 AND pos = 'noun'"


class Word(NamedTuple):
    text: str
    lemma: str
    pos: str  # the likeliest
    term: str  # "" where it has no meaning of its own
    others: tuple[str, ...] = ()  # further terms: "crash" in "post-crash", "spin" in "stall/spin"
    is_joint: bool = False  # a preposition or conjunction, which opens another part of the phrase
    may_be_verb: bool = False

    @property
    def is_auxiliary(self) -> bool:
        return self.pos in ("auxiliary", "modal")

    @property
    def is_past(self) -> bool:
        return self.may_be_verb and self.text.endswith("ed")


def noun_head(words: list[Word]) -> int:
    """The place of the last word before the first preposition."""
    return next((n for n, word in enumerate(words[1:]) if word.is_joint), len(words) - 1)


class PhraseWords:
    def __init__(self, store: Store, terms: Terms) -> None:
        self._store, self._terms = store, terms
        short_forms = ShortForms(dict(map(tuple, store.rows(_ALIASES))))
        self.written_out = short_forms.written_out
        self.aliases = {word: self.written_out(word) for word in short_forms.meanings}
        self.word = lru_cache(200_000)(self._word)
        self._closed = lru_cache(200_000)(self._close)

    def terms_in(self, text: str) -> list[str]:
        return [term for term in (self.word(part).term for part in text.split()) if term]

    def is_only_adjective(self, text: str) -> bool:
        readings = self._store.morphology.readings(text) if text.isalpha() else ()
        return bool(readings) and all(r.pos in ("adjective", "adverb") for r in readings)

    def with_particle(self, words: list[Word], verb: int) -> list[Word]:
        """The words, with any particle taken into the verb's term: "roll-over".

        The particle may stand beside the verb or after its object.
        """
        head = words[verb]
        for place in range(verb + 1, len(words)):
            word, following = words[place], words[place + 1 : place + 2]
            if word.lemma not in VERB_MODIFIERS:
                if word.is_joint:
                    break
                continue
            is_last = (
                not following
                or following[0].is_joint
                or following[0].pos == "adverb"
                or (following[0].is_past and not words[place + 2 :])
            )
            is_beside = place == verb + 1
            is_before_of = following and following[0].text == "of"
            is_a_part = is_before_of or words[place - 1].text in _PLACES_ON_A_BACK
            if word.lemma == "back" and (is_a_part or head.term in HURTING):
                break
            is_listed = any(self._terms.phrasal(v, word.lemma) for v in (head.lemma, head.term))
            if word.lemma == "back" and following:  # "rolled back a change", "developed back pain"
                is_listed = following[0].term not in _ACHES
            if (is_listed and (is_beside or is_last)) or (is_last and word.lemma != "way"):
                whole = head._replace(term=phrasal_term(head.term, word.lemma))
                silent = word._replace(term="", is_joint=False, pos="particle")
                return [*words[:verb], whole, *words[verb + 1 : place], silent, *words[place + 1 :]]
            break
        return words

    def closed_up(self, words: list[Word], verb: int | None) -> list[Word]:
        """The words, with each open compound as one term: "tail wind" as "tailwind".

        The second half gets the term, and the first is left with none.
        """
        for place in range(1, len(words)):
            first, second = words[place - 1], words[place]
            are_nouns = verb not in (place - 1, place) and first.term and second.term
            if are_nouns and (term := self._closed(first.text, second.lemma)):
                words = [*words[: place - 1], first._replace(term=""), *words[place:]]
                words[place] = second._replace(term=term)
        return words

    def _close(self, first: str, second: str) -> str | None:
        """The term of the noun that the two make as one word, if the dictionary has it."""
        is_long = min(len(first), len(second)) >= LETTERS_IN_A_HALF
        if (is_long or second in VERB_MODIFIERS) and self._store.value(_IS_NOUN, [first + second]):
            return self._terms.of(first + second)
        return None

    def _word(self, text: str) -> Word:
        if "/" in text.strip("/"):  # "stall/spin" is a stall first
            first, *rest = (self.word(part) for part in text.split("/") if part)
            return first._replace(text=text, others=tuple(w.term for w in rest if w.term))
        forms = [text] if text.isalpha() else tokenize(_AFFIXES.sub("", text))
        if not forms:
            return Word(text, "", "", "")
        readings = self._store.morphology.readings(forms[-1])
        lemma, pos, _ = readings[0]
        *others, term = list(self._terms_of(forms)) or [""]
        is_joint = len(forms) == 1 and (text in JOINTS or pos in ("preposition", "conjunction"))
        may_be_verb = any(reading.pos == "verb" for reading in readings)
        return Word(text, lemma, pos, term, tuple(others), is_joint, may_be_verb)

    def _terms_of(self, forms: list[str]) -> Iterator[str]:
        if len(forms) == 2 and (closed := self._hyphenated(*forms)):
            yield closed
            return
        for form in forms:
            if self._has_meaning(form):
                term = self._terms.of(form)
                yield BACKWARD if term == "back" and form.endswith(("ed", "ing")) else term

    def _hyphenated(self, first: str, second: str) -> str | None:
        if second in VERB_MODIFIERS and second != "back":
            return phrasal_term(self._terms.of(first), second)
        return self._close(first, self._store.morphology.analyse(second).lemma)

    def _has_meaning(self, form: str) -> bool:
        lemma, pos, _ = self._store.morphology.readings(form)[0]
        if lemma not in FUNCTION_WORDS:
            return form not in POINTERS
        silent = pos in _SILENT_CLASSES or form in JOINTS or form in POINTERS
        return not silent or self._terms.of(form) == NEGATION
