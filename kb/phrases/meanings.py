"""What WordNet's hierarchy says of words: which name people, things and materials."""

from functools import cache

from whybase.database.store import Store
from whybase.english.light_words import AMOUNTS, BODY_PARTS
from whybase.english.word_classes import PERSON_PRONOUNS, UNSPECIFIC_PERSONS, words

ANYONE = "someone"
# WordNet orders senses by use only where the word was tagged a few times. Below that, one that
# can also be a machine ("excavator", "loader") is not taken for a person.
_TAGS_TO_TRUST_ORDER = 10
_ALL_LEVELS = 30
# A verb that WordNet tagged this often has senses of its own: to fire someone is not a fire.
# The rarer verbs that are spelt like nouns (flood, crash, stall) mean what the nouns do.
_TAGS_OF_A_VERB_APART = 30
# A noun counts as usual with this share of the weight of the word's likeliest reading.
# WordNet's tagged text has "pump" more often as a verb.
_WEIGHT_OF_A_NOUN = 0.3
_MATERIALS = ("substance", "fluid", "food")
# WordNet files these under people first, but in a report they are more often things.
_MACHINES = words(
    "browser carrier conductor conveyer conveyor cutter guard hauler host lifter loader packer "
    "player reader runner speaker"
)
# How forms shorten "employee" and "patient".
_SHORT_PERSONS = words("ee emp pt")

_ANCESTORS = """
    WITH RECURSIVE above(synset, level) AS (
        SELECT synset, 0 FROM senses WHERE word = :word AND rank <= :senses
        UNION
        SELECT synset2, level + 1 FROM above JOIN synset_relations ON synset1 = synset
        WHERE relation = 'hypernym' AND level < :levels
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
        self.has_verb_twin = cache(self._has_verb_twin)
        self.is_amount = cache(self._is_amount)
        self.is_object = cache(self._is_object)
        self.is_concrete = cache(self._is_concrete)

    def _person(self, lemma: str) -> str | None:
        """The noun itself, ANYONE for a word that could be any person, or None for a thing."""
        if lemma in PERSON_PRONOUNS or lemma in UNSPECIFIC_PERSONS or lemma in _SHORT_PERSONS:
            return ANYONE
        if lemma in ("crew", "personnel", "staff"):
            return "worker"
        if lemma in _MACHINES or self._store.morphology.analyse(lemma).pos != "noun":
            return None  # "a heavy" is a person, but hardly ever
        tags = self._store.value(_NOUN_TAGS, [lemma])
        if tags is None:
            return self.person(lemma[2:]) if lemma.startswith("co") and len(lemma) > 6 else None
        if not self.may_be(lemma, "person", senses=1):
            return None
        may_be_machine = tags < _TAGS_TO_TRUST_ORDER and self.may_be(lemma, "artifact", senses=3)
        return None if may_be_machine else lemma

    def may_be_one_person(self, first: str, second: str) -> bool:
        """Whether two nouns may name one person.

        A roofer may be the employee, as both are workers. A passenger is not the pilot.
        """
        if ANYONE in (first, second) or first == second:
            return True
        return bool(self._kinds(first) & self._kinds(second) - self._kinds("person"))

    def _is_name(self, word: str) -> bool:
        """Whether WordNet has it only as a noun, and as no kind of anything: "Taylor"."""
        is_noun = all(reading.pos == "noun" for reading in self._store.morphology.readings(word))
        return is_noun and len(self._kinds(word, senses=1, levels=1)) == 1

    def _has_verb_twin(self, word: str) -> bool:
        """Whether a noun is spelt like a verb that has senses of its own."""
        usual, *others = self._store.morphology.readings(word)
        verbs = (each.weight for each in others if each.lemma == word and each.pos == "verb")
        return usual.pos == "noun" and max(verbs, default=0) >= _TAGS_OF_A_VERB_APART

    def _is_amount(self, word: str) -> bool:
        """Whether it names a quantity, so that "falling prices" are lower prices."""
        return word in AMOUNTS or any(
            self._is_usually(word, kind) for kind in ("cost", "rate", "income")
        )

    def _is_object(self, word: str) -> bool:
        """Whether it usually names something that can be picked up or walked on."""
        return word in BODY_PARTS or self._is_usually(word, "object")

    def _is_concrete(self, word: str) -> bool:
        """Whether it usually names an object or a material, and not an event or a quality."""
        return self.is_object(word) or any(self._is_usually(word, kind) for kind in _MATERIALS)

    def _is_usually(self, word: str, kind: str) -> bool:
        readings = self._store.morphology.readings(word)
        least = _WEIGHT_OF_A_NOUN * readings[0].weight
        is_noun = any(each.pos == "noun" and each.weight >= least for each in readings)
        return is_noun and self.may_be(word, kind, senses=1)

    def may_be(self, lemma: str, kind: str, senses: int) -> bool:
        """Whether any of the lemma's first `senses` is the first sense of `kind`, or under it."""
        return bool(self._kinds(kind, senses=1, levels=0) & self._kinds(lemma, senses))

    def _read_kinds(self, word: str, senses: int = 1, levels: int = _ALL_LEVELS) -> set[int]:
        """The synsets of the word's first `senses`, and those up to `levels` above them."""
        parameters = {"word": word, "senses": senses, "levels": levels}
        return {synset for (synset,) in self._store.rows(_ANCESTORS, parameters)}
