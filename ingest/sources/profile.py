"""The fields of a sample of records: what each is called, and how much text it holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from statistics import fmean
from typing import Any

from whybase.ingest.sources.nested_fields import EACH, Field, as_text, leaves, spelt
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.tables.column_names import (
    BARE_ID,
    ID_NAMES,
    RECORD_ID,
    TEXT_NAMES,
    TITLE_NAMES,
    name_key,
    text_keys,
    unnumbered,
)
from whybase.ingest.sources.tables.cut_text import CutText, cut_texts

# A field is plainly the text when it has this many times the words of any other. Narratives have
# some ten times the words of their synopses; a problem and its resolution are about equal.
PLAIN_LEAD = 3
# Shorter values are names and categories, unless they end as sentences do.
_PHRASE_WORDS = 3
_SENTENCE_WORDS = 8
# Names that may be an id's, each with the share of its values that must be distinct.
_LIKELY_IDS = ((RECORD_ID, 0.5), (BARE_ID, 0.95))


class _Grade(IntEnum):
    """How much a field's values look like text."""

    OTHER = 0
    TITLE = 1
    PHRASES = 2
    SENTENCES = 3


class Profile:
    """`index` is the field that a data frame's index has become."""

    def __init__(
        self, label: str, records: Sequence[Mapping[str, Any]], index: str | None = None
    ) -> None:
        self.label = label
        self.records = records
        self._index = (index,) if index else None
        self._values: dict[Field, list[Any]] = defaultdict(list)
        for record in records:
            for field, value in leaves(record):
                self._values[field].append(value)
        self.columns = list(map(spelt, self._values))
        names = (field[0] for field in self._values if len(field) == 1)
        self.cuts: dict[Field, CutText] = {
            (cut.columns[0],): cut for cut in cut_texts(names, records)
        }
        self._texts = {
            field: [text for text in map(as_text, values) if text.strip()]
            for field, values in self._values.items()
        }
        for first, cut in self.cuts.items():
            self._texts |= {(column,): [] for column in cut.columns}
            self._texts[first] = list(filter(None, map(cut.joined, records)))
        self._words = {field: sum(map(_word_count, texts)) for field, texts in self._texts.items()}

    def words(self, wanted: Wanted) -> int:
        """How many words there are in the wanted fields, or else in the likeliest one."""
        named = [field for name in wanted.text_fields for field in self.text_named(name)]
        return self.words_in(named if wanted.text_fields else self.ranked()[:1])

    def words_in(self, fields: list[Field]) -> int:
        return sum(self._words[field] for field in fields)

    def is_mostly_filled(self, field: Field) -> bool:
        return 2 * len(self._texts[field]) > len(self.records)

    def ranked(self) -> list[Field]:
        """The fields that look most like text, the wordiest first."""
        grades = {field: self._grade(field) for field, texts in self._texts.items() if texts}
        best = max(grades.values(), default=_Grade.OTHER)
        fields = [field for field, grade in grades.items() if grade == best > _Grade.OTHER]
        return sorted(fields, key=lambda field: (-self._words[field], field))

    def named(self, name: str) -> list[Field]:
        """The field of this name, with any repeats of its column; failing that, one spelt alike."""
        for spell in (str, name_key):
            if found := [
                field
                for field in self._values
                if spell(name) in (spell(spelt(field)), spell(unnumbered(spelt(field))))
            ]:
                return found
        return []

    def text_named(self, name: str) -> list[Field]:
        """As `named`, or the cut narrative of this name, or the wordiest field nested under it."""
        key = name_key(name)
        for first, cut in self.cuts.items():
            if key in map(name_key, (cut.name, *cut.columns)):
                return [first]
        found = self.named(name)
        if self.words_in(found):
            return found
        nested = (field for field in self._values if field[1:] and key in text_keys(spelt(field)))
        return sorted(nested, key=lambda field: -self._words[field])[:1] or found

    def columns_of(self, fields: list[Field]) -> list[str]:
        """The names of these fields, with each cut narrative as all of its columns."""
        cuts = {first: cut.columns for first, cut in self.cuts.items()}
        return [name for field in fields for name in cuts.get(field, [spelt(field)])]

    def likeliest_title(self) -> Field | None:
        return self._first_of(TITLE_NAMES)

    def likeliest_id(self) -> Field | None:
        distinct = (
            field
            for pattern, share in _LIKELY_IDS
            for field, values in self._values.items()
            if EACH not in field
            and pattern.fullmatch(name_key(spelt(field)))
            and len(set(map(str, values))) > share * len(self.records)
        )
        return self._first_of(ID_NAMES) or next(distinct, None) or self._index

    def _first_of(self, names: Sequence[str]) -> Field | None:
        return next((field for name in names for field in self.named(name)), None)

    def _grade(self, field: Field) -> _Grade:
        texts, key = self._texts[field], name_key(unnumbered(field[-1]))
        length = self._words[field] / len(texts)
        stops = fmean(text.rstrip("\"'”’) \n").endswith((".", "!", "?")) for text in texts)
        if key in TITLE_NAMES:
            return _Grade.TITLE
        if length >= _SENTENCE_WORDS or (length >= 2 and (stops >= 0.5 or key in TEXT_NAMES)):
            return _Grade.SENTENCES
        return _Grade.PHRASES if length >= _PHRASE_WORDS or key in TEXT_NAMES else _Grade.OTHER


def _word_count(text: str) -> int:
    return text.strip().count(" ") + 1
