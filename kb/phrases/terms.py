"""A word's term: the root that it shares with its inflections, derivations and other spellings."""

import re
from functools import lru_cache

from whybase.database.store import Store
from whybase.english.light_words import PARTICIPLE_ENDINGS, VERB_MODIFIERS

NEGATION = "not"
BACKWARD = "backward"  # the term of "back" as a direction or a verb

# Families whose members WordNet does not link.
_IRREGULAR = {
    "loss": "lose",
    "flight": "fly",
    "advice": "advise",
    "allergic": "allergy",
    "anxiety": "anxious",
    "ascent": "ascend",
    "belief": "believe",
    "breath": "breathe",
    "choice": "choose",
    "closure": "close",
    "complaint": "complain",
    "descent": "descend",
    "relief": "relieve",
    "restraint": "restrain",
    "sale": "sell",
    "dead": "die",
    "poverty": "poor",
    "theft": "steal",
    "hot": "heat",
    "backwards": BACKWARD,
    "drunk": "intoxicate",
    "no": NEGATION,
    "never": NEGATION,
    "without": NEGATION,
}
# Endings that name the same event or state as their base. Those that name a doer or a tool
# (-er, -or, -ant) are absent: a worker is not work.
_DERIVED = re.compile(r".{2,}(?:ion|ment|ure|[ae]nce|al|age|th|y|sis|ness|ing)")
# An adjective that WordNet tagged this often has a sense of its own: "tired" is not about tires.
_TAGS_OF_AN_ADJECTIVE_APART = 8
_ADVERBS_APART = ("hardly", "nearly", "lately", "shortly", "barely", "early", "only")
# Another spelling counts only where WordNet puts the two in one synset.
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=..)our", "or"),
        (r"(?<=..[iy])s(?=er?$|ation$)", "z"),
        (r"(?<=.[bt])re$", "er"),
        (r"(?<=....)([lt])\1(?=[eo]r$)", r"\1"),
        (r"(?<=.)[ao]e(?=.)", "e"),
        (r"(?<=..en)ce$", "se"),
        (r"^aero", "air"),
        (r"^tyre$", "tire"),
        (r"(?<=.)ould", "old"),
        (r"sulph", "sulf"),
        (r"ical$", "ic"),
    ]
]

_VERB_AND_PARTICLE = re.compile(r"(.{3,}?)(up|down|out|off|over|away|back)")

_RELATIVES = """
    SELECT word2 AS word, max(pos = 'verb') AS is_verb, max(tag_count) AS tag_count
    FROM word_relations JOIN dictionary ON form = word2 AND lemma = word2
    WHERE word1 = ? AND relation = 'derivation'
    GROUP BY word2
"""
_PHRASAL = "SELECT 1 FROM expressions WHERE lemmas = ? || ' ' || ? AND pos = 'verb'"
_SYNONYMOUS = """
    SELECT 1 FROM senses a JOIN senses b USING (synset) WHERE a.word = ? AND b.word = ?
"""
_SYNONYMS_STARTING = """
    SELECT word FROM senses WHERE word BETWEEN ?1 AND ?1 || 'zz'
    AND synset IN (SELECT synset FROM senses WHERE word = ?2)
"""


class Terms:
    """Finds terms from the word and WordNet alone, so a question and its text always agree."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.of = lru_cache(200_000)(self._of)
        self.phrasal = lru_cache(50_000)(self._phrasal)

    def _of(self, form: str) -> str:
        lemma, pos, weight = self._store.morphology.readings(form)[0]
        if form in _IRREGULAR:
            return _IRREGULAR[form]
        if pos == "noun" and (closed := _VERB_AND_PARTICLE.fullmatch(lemma)):
            verb, particle = closed.groups()
            is_new_word = not weight and self.is_verb(verb)
            if is_new_word or self.phrasal(verb, particle):
                return phrasal_term(self._root(verb), particle)
        return self._root(lemma)

    def _phrasal(self, verb: str, particle: str) -> bool:
        """Whether WordNet has the two as one verb. Its term has a hyphen: "roll-over"."""
        return particle in VERB_MODIFIERS and bool(self._store.value(_PHRASAL, [verb, particle]))

    def is_verb(self, lemma: str) -> bool:
        readings = self._store.morphology.readings(lemma)
        return any(each.lemma == lemma and each.pos == "verb" for each in readings)

    def family(self, term: str) -> set[str]:
        """The lemmas that have this term."""
        found = {term, *(word for word, root in _IRREGULAR.items() if root == term)}
        found |= {term + "d", term + "ed", term + term[-1] + "ed", term[:-1] + "ied"}
        found |= {term + "ly", term + "n", term + "en"}
        for _ in range(2):
            for word in list(found):
                found.update(row["word"] for row in self._store.rows(_RELATIVES, [word]))
        # A respelling changes the end or the middle of a word, hardly ever its start.
        found.update(word for (word,) in self._store.rows(_SYNONYMS_STARTING, [term[:2], term]))
        return {lemma for lemma in found if self._root(lemma) == term}

    def _root(self, lemma: str) -> str:
        lemma = self.respelt(lemma)
        if lemma in _IRREGULAR:
            return _IRREGULAR[lemma]
        base = None
        if lemma.endswith(PARTICIPLE_ENDINGS):
            base = self._verb_of(lemma)
        elif lemma.endswith("ly"):
            base = self._adjective_of(lemma)
        elif _DERIVED.fullmatch(lemma):
            base = self._base(lemma)
        return self._root(base) if base else lemma

    def _verb_of(self, participle: str) -> str | None:
        """The verb of an adjective such as "injured" or "strained"."""
        readings = self._store.morphology.readings
        is_apart = readings(participle)[0].weight >= _TAGS_OF_AN_ADJECTIVE_APART
        for lemma, pos, _ in readings(participle):
            is_base = pos == "verb" and len(lemma) <= len(participle) and lemma != participle
            if is_base and (not is_apart or readings(lemma)[0].pos == "verb"):
                return lemma
        return None

    def _adjective_of(self, adverb: str) -> str | None:
        """The adjective of an adverb such as "improperly"."""
        readings = self._store.morphology.readings
        if readings(adverb)[0].pos != "adverb" or adverb in _ADVERBS_APART:
            return None
        stem = adverb[:-2]
        bases = (stem, stem + "le", stem[:-1] + "y", stem[:-2])
        return next(
            (b for b in bases if b and any(r.pos == "adjective" for r in readings(b))), None
        )

    def _base(self, lemma: str) -> str | None:
        """The word that this one was made from: "collide" for "collision"."""
        if self.is_verb(lemma):
            return None  # "pressure" and "position" head families of their own
        bases = [
            row
            for row in self._store.rows(_RELATIVES, [lemma])
            if row["word"][0] == lemma[0]
            and _bulk(row["word"]) < _bulk(lemma)
            and (row["is_verb"] or lemma.endswith(("ness", "nce", "y", "th")))
        ]
        best = max(bases, key=lambda row: (row["is_verb"], row["tag_count"]), default=None)
        return best["word"] if best else None

    def respelt(self, lemma: str) -> str:
        for pattern, replacement in _RESPELLINGS:
            if pattern.search(lemma):
                other = pattern.sub(replacement, lemma)
                if self._store.value(_SYNONYMOUS, [lemma, other]):
                    return other
        return lemma


def phrasal_term(verb: str, particle: str) -> str:
    return f"{BACKWARD if verb == 'back' else verb}-{particle}"


def _bulk(word: str) -> tuple[int, bool]:
    """A size that falls with each step to a root, so that none can circle: "hungry", "hunger"."""
    return len(word), word.endswith("y")
