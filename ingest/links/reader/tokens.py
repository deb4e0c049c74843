"""A run of sentences as the model's tokens, with the way back to characters."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from whybase.ingest.links.spans import Span
from whybase.models.deberta import CLOSING_ID, OPENING_ID

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_FULL_STOP_ID = 260  # in DeBERTa v3's vocabulary

_ENDED = re.compile(r"[.!?:;,][\"'”’)\]]*$")
_LOOSE_START = ' .,;:!?-–—•*"“”)]'
_LOOSE_END = ' .,;:!?-–—•*"“”(['


class _WordTokens(NamedTuple):
    ids: list[int]
    offsets: list[tuple[int, int]]
    length: int  # in characters


@lru_cache(100_000)
def _word_tokens(tokenizer: "Tokenizer", word: str) -> _WordTokens:
    """No token crosses a space, and looking a word up is far quicker than the tokenizer."""
    encoding = tokenizer.encode(word, add_special_tokens=False)
    return _WordTokens(encoding.ids, encoding.offsets, len(word))


@dataclass
class Tokens:
    sentences: Sequence[str]
    ids: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)  # of each sentence that was admitted
    # For each token:
    sentence_of: list[int] = field(default_factory=list)
    offsets: list[tuple[int, int]] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        sentences: Sequence[str],
        tokenizer: "Tokenizer",
        admits: Callable[[list[int]], bool] = bool,
    ) -> "Tokens":
        """The tokens of each sentence whose ids `admits` takes: by default, all that have any.

        A line without a full stop is given one, so that the model sees where it ends.
        """
        tokens = cls(sentences)
        for number, text in enumerate(sentences):
            words = [_word_tokens(tokenizer, word) for word in text.split(" ")]
            ids = [id_ for word in words for id_ in word.ids]
            if not admits(ids):
                continue
            at = 0
            for word in words:
                for start, end in word.offsets:
                    tokens.offsets.append((at + start, at + end))
                at += word.length + 1
            if not _ENDED.search(text[-4:]):  # a stop and up to three closing marks
                ids.append(_FULL_STOP_ID)
                tokens.offsets.append((len(text), len(text)))
            tokens.ids += ids
            tokens.lengths.append(len(ids))
            tokens.sentence_of += [number] * len(ids)
        return tokens

    def framed(self, start: int, end: int) -> list[int]:
        """These tokens' ids between the two that open and close a passage."""
        return [OPENING_ID, *self.ids[start:end], CLOSING_ID]

    def continues_word(self, at: int) -> bool:
        """Whether this token starts in the middle of a word."""
        start = self.offsets[at][0]
        around = self.sentences[self.sentence_of[at]][max(start - 1, 0) : start + 1]
        return len(around) == 2 and around.isalnum()

    def span(self, first: int, end: int) -> Span | None:
        """The characters of these tokens, less loose punctuation. None if no word is left."""
        sentence = self.sentence_of[first]
        start = self.offsets[first][0]
        written = self.sentences[sentence][start : self.offsets[end - 1][1]]
        start += len(written) - len(written.lstrip(_LOOSE_START))
        text = written.lstrip(_LOOSE_START).rstrip(_LOOSE_END)
        return Span(sentence, start, start + len(text)) if any(map(str.isalnum, text)) else None
