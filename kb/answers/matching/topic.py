"""What a question is about: the terms that a phrase must meet."""

import re
from dataclasses import dataclass

from whybase.database.store import Store
from whybase.english.light_words import (
    BODY_PARTS,
    FILLERS,
    LESS,
    MORE,
    VERB_MODIFIERS,
    WRONG_AMOUNTS,
)
from whybase.english.tokens import WORD, fold
from whybase.errors import WhybaseError
from whybase.phrases.concepts import concepts_of
from whybase.phrases.readings import NOT, THING
from whybase.phrases.words import Word, noun_head

# A question names one thing. The longest phrases in real reports have about ten words.
MAX_QUESTION_WORDS = 50
_LETTER_A = re.compile(r"[a-z] A\b|\w [Aa]$")
_HYPHENATED = re.compile(rf"(?:{WORD.pattern})(?:-(?:{WORD.pattern}))*")


@dataclass(frozen=True)
class Topic:
    terms: tuple[str, ...]  # its event first, as far as that can be told
    words: tuple[str, ...]  # each term as it was typed
    marks: int = 0
    person: str = ""  # who it is asked of, as `Meanings.person` gives it
    person_term: str = ""
    fillers: tuple[str, ...] = ()  # terms such as "total", which links do not record
    subject: str = ""  # the term of a thing that acts: "rocks fall"
    twin: str = ""  # "noun" or "verb", where the other is spelt the same: a fire, to be fired
    is_undergone: bool = False  # "passenger removed", who does not remove something
    is_lettered: bool = False  # "pump A", whose letter is read as an article

    @property
    def gist(self) -> tuple[frozenset[str], int]:
        """A key that is the same for all rewordings of the topic."""
        return frozenset([*self.terms, self.person_term]), self.marks


def read_topic(store: Store, phrase: str) -> Topic:
    concepts = concepts_of(store)
    if phrase != phrase.encode(errors="replace").decode():
        raise WhybaseError("The question is not valid Unicode. Give it as UTF-8.")
    texts = _HYPHENATED.findall(concepts.words.written_out(fold(phrase)))
    if not texts:
        raise WhybaseError("The question has no words. Name a thing or an event, such as: fire")
    if (count := len(texts) + "".join(texts).count("-")) > MAX_QUESTION_WORDS:
        raise WhybaseError(
            f"The question has {count:,} words, and the limit is {MAX_QUESTION_WORDS}. "
            "Name one thing or event."
        )
    texts = _as_links_have_it(texts)
    fillers = [text for text in texts[:-1] if text in FILLERS - LESS - MORE]
    kept = [text for text in texts[:-1] if text not in fillers] + texts[-1:]
    words = list(map(concepts.words.word, kept))
    place, is_verb = _main_word(store, words)
    reading = concepts.parse(words, place, THING if is_verb else "", phrase)
    arguments = (term for _, terms in reading.arguments for term in terms)
    terms = [term for term in dict.fromkeys([reading.head, *arguments]) if term]
    person = person_term = ""
    for word in words[:place]:
        if word.term in terms[1:] and (person := concepts.meanings.person(word.lemma) or ""):
            terms.remove(person_term := word.term)
            break
    twin = ""
    if len(terms) == 1 and concepts.meanings.has_verb_twin(terms[0]):
        if words[place].lemma == terms[0] and not is_verb and not person:
            twin = "noun"
        elif words[place].is_past:
            twin = "verb"
    typed = {word.term: word.text for word in words}
    return Topic(
        tuple(terms),
        tuple(typed.get(term, term.replace("-", " ")) for term in terms),
        reading.marks if terms else reading.marks & ~NOT,
        person,
        person_term,
        tuple(filter(None, (concepts.words.word(text).term for text in fillers))),
        subject=_subject(words, place) if is_verb else "",
        twin=twin,
        is_undergone=words[-1].text.endswith(("ed", "en")),
        is_lettered=bool(_LETTER_A.search(phrase)),
    )


def _as_links_have_it(texts: list[str]) -> list[str]:
    """The words, with each pair of WRONG_AMOUNTS replaced by the one word that links record."""
    joined = " ".join(texts)
    for pair, word in WRONG_AMOUNTS.items():
        joined = re.sub(rf"\b{' '.join(pair)}\b(?= )", word, joined)
    return joined.split()


def _main_word(store: Store, words: list[Word]) -> tuple[int, bool]:
    """The place of the word that names the event, and whether that is a verb."""
    meanings = concepts_of(store).meanings
    meaningful = [place for place, word in enumerate(words) if word.term and word.term != "not"]
    meaningful = [place for place in meaningful if words[place].pos != "number"] or meaningful
    if not meaningful:
        return 0, False
    first = meaningful[0]
    last = max(n for n in meaningful if n <= first + noun_head(words[first:]))
    if last > first and words[last].text in VERB_MODIFIERS and words[last - 1].may_be_verb:
        return last - 1, True  # "lean back"
    if words[last + 1 :] and words[last + 1].text in VERB_MODIFIERS and words[last].may_be_verb:
        return last, True  # "roll over"
    for place in range(last, first - 1, -1):
        word = words[place]
        if word.term and (word.pos == "verb" or word.is_past):
            is_thing_after = place == last or meanings.is_concrete(words[last].lemma)
            if is_thing_after or (place > first or word.term in concepts_of(store).general):
                return place, True
    return last, False


def _subject(words: list[Word], verb: int) -> str:
    """The term of the verb's subject, or "" if it has none.

    Only an inflection tells a clause from a compound: "rocks fall" from "ladder fall".
    """
    noun = words[verb - 1]
    is_clause = verb and any(word.text != word.lemma for word in (noun, words[verb]))
    return noun.term if is_clause and noun.term not in BODY_PARTS else ""
