"""Finds the short forms that the text defines: "emergency shutdown (ESD)", or the reverse.

After Schwartz and Hearst (2003), but each content word must give the short form its initial.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from whybase.answers.meanings import Meanings
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.light_words import JOINTS
from whybase.english.word_classes import words
from whybase.ingest.grouping.clippings import is_everyday, is_listed
from whybase.ingest.grouping.company import Text

# People know a longer phrase by its short form, and it would make a group's name unwieldy.
_MAX_WORDS = 3
# The share of definitions that must agree, and of a word's uses that must be in capitals.
_MOST = 0.8
# One definition does not speak for any number of uses, and two letters have many meanings.
_USES_PER_DEFINITION = {2: 25, 3: 100}
# How the names of bodies end.
_BODIES = words(
    "administration agency association authority board bureau center centre co commission "
    "committee company conference corp corporation council department district division "
    "federation forum foundation fund group inc institute league ltd office organisation "
    "organization party service society union university"
)

_SHORT = r"[A-Z][A-Za-z]{0,4}[A-Z]"
_BRACKETS = re.compile(r" ?\([\"“']?([A-Za-z][A-Za-z -]{1,80}?)[\"”']?\)")
_SHORT_FORM = re.compile(rf"({_SHORT})s?")
_SHORT_FORM_BEFORE = re.compile(rf"(?<![\w&/-])({_SHORT})s?$")
_WORDS_BEFORE = re.compile(r"[A-Za-z -]*(?![\w'’])")  # matched in the reversed text
_LOOK_BACK_CHARS = 100
_BRACKETED = "SELECT text FROM main.sentences WHERE instr(text, '(')"
_IN_MIXED_CASE = "SELECT text FROM main.sentences WHERE text GLOB '*[a-z]*'"
_USES = "SELECT w.count FROM main.forms JOIN main.words w ON id = word_id WHERE form = ?"


def find_definitions(store: Store, text: Text) -> dict[str, str]:
    wordings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (sentence,) in store.connection.execute(_BRACKETED):
        for short, phrase in definitions_in(sentence):
            wordings[short][phrase] += 1
    meanings, found, uses = Meanings(store), {}, {}
    for short, phrases in wordings.items():
        agreed = _agreed(store, phrases)
        uses[short] = store.value(_USES, [short]) or 0
        allowed = agreed.total() * _USES_PER_DEFINITION.get(len(short), uses[short])
        if not agreed or uses[short] > allowed or short in FUNCTION_WORDS or text.is_unit(short):
            continue
        phrase = min(agreed, key=lambda each: (each.endswith("s"), -agreed[each], each)).lower()
        parts = phrase.split()
        is_capitalised = not any(each.split()[-1].islower() for each in agreed)
        if len(parts) > _MAX_WORDS or short in parts or "per" in parts:
            continue
        if not (is_capitalised and _is_a_name(store, meanings, parts)):
            found[short] = phrase
    ordinary = [short for short in found if is_everyday(store, short)]
    in_capitals = _uses_in_capitals(store, ordinary)
    for short in ordinary:
        if in_capitals[short] < _MOST * uses[short]:
            del found[short]
    return found


def definitions_in(sentence: str) -> Iterator[tuple[str, str]]:
    """Each short form in lower case, with its phrase as written."""
    for found in _BRACKETS.finditer(sentence):
        before = sentence[max(found.start() - _LOOK_BACK_CHARS, 0) : found.start()]
        if short := _SHORT_FORM.fullmatch(found[1]):
            run = _WORDS_BEFORE.match(before[::-1])
            parts = _split(run[0][::-1] if run else "")
            phrases = [parts[start:] for start in range(len(parts))][-2 * len(short[1]) :]
        elif short := _SHORT_FORM_BEFORE.search(before):
            phrases = [_split(found[1])]
        else:
            continue
        letters = short[1].lower()
        for phrase in phrases:
            folded = [word.lower() for word in phrase]
            is_whole = not {folded[0], folded[-1]} & JOINTS and len("".join(folded)) > 2 * len(
                letters
            )
            if is_whole and folded[0][0] == letters[0] and _spells(letters, folded):
                yield letters, " ".join(phrase)
                break


def _split(phrase: str) -> list[str]:
    return phrase.replace("-", " ").split()


def _spells(letters: str, parts: list[str]) -> bool:
    """Whether each word gives its initial, and perhaps later letters. "Of" need give none."""
    if not parts:
        return not letters
    word, rest = parts[0], parts[1:]
    if (word in JOINTS or word == "the") and _spells(letters, rest):
        return True
    if letters[:1] != word[0]:
        return False
    remaining = iter(word)
    for taken, letter in enumerate(letters, 1):
        if letter not in remaining:
            break
        if _spells(letters[taken:], rest):
            return True
    return False


def _agreed(store: Store, phrases: Counter[str]) -> Counter[str]:
    """The wordings of the one meaning, if there is one: "shut down" is "Shutdowns"."""
    meanings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for phrase, count in phrases.items():
        stems = "".join(word.stem for word in store.morphology.words(phrase))
        meanings[stems][phrase] = count
    usual = max(meanings.values(), key=Counter.total)
    return usual if usual.total() >= _MOST * phrases.total() else Counter()


def _is_a_name(store: Store, meanings: Meanings, parts: list[str]) -> bool:
    """Headings and whole reports are in capitals too, so the words themselves have to tell."""
    return any(
        store.morphology.analyse(word).lemma in _BODIES for word in parts[-1:] + parts[:1]
    ) or any(meanings.is_name(word) or not is_listed(store, word) for word in parts)


def _uses_in_capitals(store: Store, shorts: list[str]) -> Counter[str]:
    """In sentences where capitals stand out."""
    uses: Counter[str] = Counter()
    if shorts:
        capitals = re.compile(r"[A-Z][A-Z]+")
        cursor = store.connection.execute(_IN_MIXED_CASE)
        while rows := cursor.fetchmany(10_000):
            uses.update(capitals.findall(" ".join(text for (text,) in rows)))
    return Counter({short: uses[short.upper()] for short in shorts})
