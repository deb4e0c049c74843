"""Puts the clause of a question into the order of a statement, which is how links are worded."""

from whybase.database.store import Store
from whybase.english.light_words import BODY_PARTS, PREAMBLES
from whybase.english.tokens import fold
from whybase.english.word_classes import MODALS, NEGATED_MODALS
from whybase.phrases.concepts import concepts_of
from whybase.phrases.words import Word

_BE_OR_HAVE = ("is", "are", "was", "were", "has", "have", "had")
_VERBS = ("do", "does", "did", *_BE_OR_HAVE, *MODALS)
# Each negative form, with its apostrophe or without, and the verb in it.
_NEGATED = {
    spelling: verb
    for form, verb in ({f"{verb}n't": verb for verb in _VERBS} | NEGATED_MODALS).items()
    for spelling in (form, form.replace("'", ""))
}
# WordNet's tags make "pump" a verb by a little, and "wear" or "produce" by far more than this.
_TIMES_LIKELIER = 3
# As a regular expression.
AUXILIARY = f"(?:{'|'.join([*_VERBS, *_NEGATED])})"


def as_statement(store: Store, auxiliary: str, clause: str) -> str:
    """The clause as a statement. Only a denial keeps its auxiliary.

    "Won't" and "pump start" give "pump will not start".
    """
    texts, auxiliary = clause.split(), auxiliary.lower()
    folded = list(map(fold, texts))
    is_denied = auxiliary in _NEGATED or folded[0] == "not"
    auxiliary = _NEGATED.get(auxiliary, auxiliary)
    if folded[0] == "not":
        texts, folded = texts[1:], folded[1:]
    if not is_denied:
        if "not" in folded and folded[0] != "there":
            texts.insert(folded.index("not"), auxiliary)
    elif folded[:1] == ["there"]:
        texts[:1] = ["no"]
    else:
        words = list(map(concepts_of(store).words.word, folded))
        texts.insert(_verb_place(store, words, auxiliary in _BE_OR_HAVE), f"{auxiliary} not")
    return " ".join(texts)


def without_to(store: Store, phrase: str) -> str:
    """The phrase less the "to" of an infinitive: "pumps fail". "Damage to wing" stays."""
    concepts, texts = concepts_of(store), phrase.split()
    words = [concepts.words.word(fold(text)) for text in texts]
    for place in range(1, len(words) - 1):
        before, word, after = words[place - 1 : place + 2]
        if word.text != "to" or before.lemma in PREAMBLES:
            continue
        if after.text == "be":
            return " ".join(texts[:place] + texts[place + 2 :])
        can_act = concepts.meanings.may_be(before.lemma, "object", senses=1)
        is_verb = concepts.terms.is_verb(after.text) and after.text not in BODY_PARTS
        if after.text == "not" or (is_verb and (can_act or _is_mostly_a_verb(store, after))):
            return " ".join(texts[:place] + texts[place + 1 :])
    return phrase


def _verb_place(store: Store, words: list[Word], is_participle: bool) -> int:
    """Where the subject ends: at the first word that is surely its verb, or else the last."""
    is_verb, places = concepts_of(store).terms.is_verb, []
    for place, word in enumerate(words[1:], 1):
        previous, following = words[place - 1], words[place + 1 : place + 2]
        is_bare = is_verb(word.text)
        fits = word.may_be_verb and not is_bare if is_participle else is_bare
        if fits and previous.pos not in ("determiner", "preposition"):
            if _is_mostly_a_verb(store, word) or (following and following[0].pos == "determiner"):
                return place
            places.append(place)
    return places[-1] if places else max(len(words) - 1, 0)


def _is_mostly_a_verb(store: Store, word: Word) -> bool:
    first, *rest = store.morphology.readings(word.text)
    nouns = (reading.weight for reading in rest if reading.pos == "noun")
    return first.pos == "verb" and first.weight >= _TIMES_LIKELIER * max(nouns, default=0)
