"""One of the two texts that a relation joins."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from whybase.english.morphology import Morphology, Word
from whybase.english.tokens import fold
from whybase.errors import WhybaseError

# About 900 words; GDTB's longest argument has under 100. The word pairs grow with its square.
MAX_ARGUMENT_CHARS = 5_000


@dataclass(frozen=True)
class Argument:
    text: str  # folded, so that letter case never changes an answer
    words: tuple[Word, ...]

    @classmethod
    def read(cls, text: str, morphology: Morphology) -> "Argument":
        if len(text) > MAX_ARGUMENT_CHARS:
            raise WhybaseError(
                f"Each of the two texts may have {MAX_ARGUMENT_CHARS:,} characters, and one has "
                f"{len(text):,}. To label a long text sentence by sentence: relate TEXT"
            )
        words = tuple(morphology.words(text))
        if not words:
            raise WhybaseError("One of the two texts has no words. Give two sentences or clauses.")
        return cls(fold(text), words)

    @cached_property
    def stems(self) -> Counter[str]:
        return Counter(word.stem for word in self.words)

    def lemmas(self, *tags: str) -> Counter[str]:
        """The lemmas of its open-class words or, given parts of speech, of those."""
        tags = tags or ("noun", "verb", "adjective", "adverb")
        return Counter(word.lemma for word in self.words if word.pos in tags)
