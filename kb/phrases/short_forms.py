"""Writes out the words that stand for others: the user's aliases, and learnt abbreviations."""

import re
from collections.abc import Mapping

from whybase.english.tokens import WORD

# What may stand for a phrase: "wx" and "o2", and also "a/c", "m.r.e" and "t-storm".
SHORT_FORM = re.compile(rf"(?:{WORD.pattern})(?:[/.-](?:{WORD.pattern}))*")
# "Fa" may stand for "flt attendant", and "flt" for "flight". No glossary needs more steps.
MAX_STEPS = 4


class ShortForms:
    def __init__(self, meanings: Mapping[str, str]) -> None:
        self.meanings = {word: phrase for word, phrase in meanings.items() if word != phrase}
        joined = sorted((w for w in self.meanings if not WORD.fullmatch(w)), key=len, reverse=True)
        whole = [rf"{re.escape(word)}(?![^\W_])" for word in joined]
        self._word = re.compile("|".join([*whole, WORD.pattern]))

    def written_out(self, text: str, trail: tuple[str, ...] = ()) -> str:
        """A word that leads back to itself is left as it is."""
        if not self.meanings or len(trail) == MAX_STEPS:
            return text
        words = text.split(" ")
        if all(map(str.isalpha, words)) and self.meanings.keys().isdisjoint(words):
            return text  # as nearly all are, and quicker to tell

        def meaning(found: re.Match[str]) -> str:
            word = found[0]
            is_second_half = text[: found.start()].endswith("-")  # "hi-tech"
            if word not in self.meanings or word in trail or is_second_half:
                return word
            return self.written_out(self.meanings[word], (*trail, word))

        return self._word.sub(meaning, text)

    def used_in(self, text: str) -> list[str]:
        return [word for word in self._word.findall(text) if word in self.meanings]
