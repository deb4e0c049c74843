"""What WordNet's hierarchy says of words: which name people, and which may name one thing."""

from functools import cache

from whybase.database.store import Store
from whybase.english.word_classes import PERSON_PRONOUNS, UNSPECIFIC_PERSONS

ANYONE = "someone"
# WordNet orders senses by use only where the word was tagged a few times. Below that, one that
# can also be a machine ("excavator", "loader") is not taken for a person.
_TAGS_TO_TRUST_ORDER = 10
# From "airplane" up to "aircraft". Further up, everything is a device or an act.
_NEAR_LEVELS = 2
_ALL_LEVELS = 30

_ANCESTORS = """
    WITH RECURSIVE above(synset, level) AS (
        SELECT synset, 0 FROM senses WHERE word = :word AND rank <= :senses
        UNION
        SELECT synset2, level + 1 FROM above JOIN synset_relations ON synset1 = synset
        WHERE relation = 'hypernym' AND level < :levels
    )
    SELECT synset FROM above
"""
_ABOVE_SYNSET = """
    WITH RECURSIVE above(synset) AS (
        SELECT ? UNION
        SELECT synset2 FROM above JOIN synset_relations ON synset1 = synset
        WHERE relation = 'hypernym'
    )
    SELECT synset FROM above
"""
_NOUN_TAGS = "SELECT tag_count FROM dictionary WHERE form = ?1 AND lemma = ?1 AND pos = 'noun'"


class Meanings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kinds = cache(self._read_kinds)
        self.person = cache(self._person)
        self.is_name = cache(self._is_name)

    def _person(self, lemma: str) -> str | None:
        """The noun itself, ANYONE for a word that could be any person, or None for a thing."""
        if lemma in PERSON_PRONOUNS or lemma in UNSPECIFIC_PERSONS:
            return ANYONE
        if self._store.morphology.analyse(lemma).pos != "noun":
            return None  # "a heavy" is a person, but hardly ever
        tags = self._store.value(_NOUN_TAGS, [lemma])
        if tags is None:
            return self.person(lemma[2:]) if lemma.startswith("co") and len(lemma) > 6 else None
        if not self.may_be(lemma, "person", senses=1):
            return None
        may_be_machine = tags < _TAGS_TO_TRUST_ORDER and self.may_be(lemma, "artifact", senses=3)
        return None if may_be_machine else lemma

    def may_be_one_person(self, first: str, second: str) -> bool:
        """A roofer may be the employee, as both are workers; a passenger is not the pilot."""
        if ANYONE in (first, second) or first == second:
            return True
        return bool(self._kinds(first) & self._kinds(second) - self._kinds("person"))

    def are_near(self, first: str, second: str) -> bool:
        """Whether the usual sense of one is that of the other, or just above it."""
        return any(
            self._kinds(lower, 1, _NEAR_LEVELS) & self._kinds(upper, 1, 0)
            for lower, upper in ((first, second), (second, first))
        )

    def suits(self, synset: int, word: str) -> bool:
        """Whether a sense is a noun's just if the word usually is: "a steal" is a rare "steal"."""
        above = {kind for (kind,) in self._store.rows(_ABOVE_SYNSET, [synset])}
        is_noun = not above.isdisjoint(self._kinds("entity", 1, 0))
        return is_noun == (self._store.morphology.analyse(word).pos == "noun")

    def _is_name(self, word: str) -> bool:
        """WordNet has "Taylor" and "Moldova" as nouns, but as no kind of anything."""
        is_noun = all(reading.pos == "noun" for reading in self._store.morphology.readings(word))
        return is_noun and len(self._kinds(word, 1, 1)) == 1

    def is_material(self, word: str) -> bool:
        return any(self.may_be(word, kind, senses=1) for kind in ("substance", "artifact"))

    def is_verb(self, word: str) -> bool:
        return self._store.morphology.readings(word)[0][:2] == (word, "verb")

    def may_be(self, lemma: str, kind: str, senses: int) -> bool:
        return bool(self._kinds(kind, 1, 0) & self._kinds(lemma, senses))

    def _read_kinds(self, word: str, senses: int = 1, levels: int = _ALL_LEVELS) -> set[int]:
        parameters = {"word": word, "senses": senses, "levels": levels}
        return {synset for (synset,) in self._store.rows(_ANCESTORS, parameters)}
