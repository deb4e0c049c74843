"""Finds the short forms that the text defines: "emergency shutdown (ESD)", or the reverse.

After Schwartz and Hearst (2003), but each content word must give the short form its initial.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from whybase.database.integer_arrays import among
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.english.light_words import JOINTS
from whybase.english.word_classes import words
from whybase.ingest.counting.corpus import BATCH_SENTENCES
from whybase.ingest.grouping.clippings import is_everyday, is_listed
from whybase.ingest.grouping.company import Text
from whybase.ingest.workers.pool import Pool
from whybase.phrases.meanings import Meanings

# People know a longer phrase by its short form, and it would make a group's name unwieldy.
_MAX_WORDS = 3
# The share of definitions that must agree, and of an everyday word's uses that must be in capitals.
_MOST = 0.8
# Set on aviation reports, where "DME" is defined once as an examiner and is usually equipment.
_DOCUMENTS_PER_DEFINITION = 3
_DOCUMENTS_PER_MENTION = 3
_COMMON_USES = 5
# How the names of companies, agencies and states begin or end.
_BODIES = words(
    "administration agency association authority board bureau center centre co commission "
    "committee company conference congress corp corporation council department district division "
    "federation forum foundation fund group inc institute kingdom league ltd office organisation "
    "organization party republic service society union university"
)

_SHORT = r"[A-Z][A-Za-z]{0,4}[A-Z]"
_BRACKETS = re.compile(r" ?\([\"“']?([A-Za-z][A-Za-z -]{1,80}?)[\"”']?\)")
_SHORT_FORM = re.compile(rf"({_SHORT})s?")
_SHORT_FORM_BEFORE = re.compile(rf"(?<![\w&/-])({_SHORT})s?$")
_WORDS_BEFORE = re.compile(r"[A-Za-z -]*(?![\w'’])")  # matched in the reversed text
_CAPITALS = re.compile("[A-Z][A-Z]+")
_LOOK_BACK_CHARS = 100
_LINES = "SELECT group_concat(text, char(10)) FROM main.sentences WHERE id > ? AND id <= ?"
_USES = "SELECT w.count FROM main.forms JOIN main.words w ON id = word_id WHERE form = ?"


class Spellings(NamedTuple):
    """Counts over the whole text, of how short forms are defined and written."""

    definitions: Counter[tuple[str, str]]  # by short form and phrase
    shouted: Counter[str]  # words in sentences that are all in capitals
    standing_out: Counter[str]  # words in capitals in the other sentences

    @classmethod
    def of(cls, store: Store, pool: Pool) -> "Spellings":
        last = store.value("SELECT ifnull(max(id), 0) FROM main.sentences")
        starts = range(0, last, BATCH_SENTENCES)
        batches = (store.value(_LINES, [start, start + BATCH_SENTENCES]) for start in starts)
        totals = cls(Counter(), Counter(), Counter())
        for found in pool.map(_spellings_in, filter(None, batches)):
            totals.definitions.update(found.definitions)
            totals.shouted.update(found.shouted)
            totals.standing_out.update(found.standing_out)
        return totals


def _spellings_in(lines: str) -> Spellings:
    sentences = lines.split("\n")
    return Spellings(
        Counter(found for each in sentences if "(" in each for found in definitions_in(each)),
        Counter(_CAPITALS.findall(" ".join(filter(str.isupper, sentences)))),
        Counter(_CAPITALS.findall(" ".join(filterfalse(str.isupper, sentences)))),
    )


def find_definitions(store: Store, text: Text, spellings: Spellings) -> dict[str, str]:
    """Each short form with its phrase, other than those of units and of proper names."""
    defined: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (short, phrase), count in spellings.definitions.items():
        defined[short][phrase] = count
    meanings, found = Meanings(store), {}
    for short, phrases in defined.items():
        if not (agreed := _agreed(store, phrases)):
            continue
        phrase = min(agreed, key=lambda each: (each.endswith(("s", "S")), -agreed[each], each))
        parts = phrase.lower().split()
        if len(parts) > _MAX_WORDS or short in parts or short in FUNCTION_WORDS:
            continue
        if "per" in parts or text.is_unit(short) or not _is_in_capitals(store, spellings, short):
            continue
        is_name = not any(each.split()[-1].islower() for each in agreed) and (
            _is_a_name(store, meanings, parts)
            or _is_used_as_a_name(text, short, phrase, agreed[phrase])
        )
        if not is_name and _speaks_for_all(text, short, parts, agreed.total()):
            found[short] = phrase.lower()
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
            is_long = len("".join(folded)) > 2 * len(letters)
            is_whole = is_long and not {folded[0], folded[-1]} & JOINTS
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
    """Whether the words themselves show a proper name. Capitals cannot: headings have them too."""
    is_body = any(store.morphology.analyse(word).lemma in _BODIES for word in (parts[0], parts[-1]))
    return is_body or any(meanings.is_name(word) or not is_listed(store, word) for word in parts)


def _is_used_as_a_name(text: Text, short: str, phrase: str, definitions: int) -> bool:
    """Whether it keeps its capitals outside its definitions. A rare one is not worth the search."""
    return text.uses_of(short) >= _COMMON_USES and text.uses_as_a_name(phrase) > definitions


def _speaks_for_all(text: Text, short: str, parts: list[str], definitions: int) -> bool:
    """Whether the definitions hold for the short form's other uses.

    Where few of its documents define it, the rest must be on the subject: most that say "DC" and
    mean the city have neither "direct" nor "current".
    """
    if text.uses_of(short) <= definitions * _DOCUMENTS_PER_DEFINITION:
        return True
    documents = text.documents_with([short])
    on_the_subject = text.documents_with([part for part in parts if part not in FUNCTION_WORDS])
    return len(documents) <= max(
        definitions * _DOCUMENTS_PER_DEFINITION,
        among(documents, on_the_subject).sum() * _DOCUMENTS_PER_MENTION,
    )


def _is_in_capitals(store: Store, spellings: Spellings, short: str) -> bool:
    """Whether it is mostly written so. For an everyday word, shouted sentences do not count."""
    uses, capitals = store.value(_USES, [short]) or 0, spellings.standing_out[short.upper()]
    if is_everyday(store, short):
        return capitals >= _MOST * uses
    return 2 * (capitals + spellings.shouted[short.upper()]) >= uses
