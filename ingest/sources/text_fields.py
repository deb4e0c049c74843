"""Decides which fields of a record hold its text, its id and its title."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from statistics import fmean
from typing import Any

from whybase.errors import WhybaseError
from whybase.ingest.sources.log import Columns, ReadLog, UnreadableError
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.tables.column_names import (
    BARE_ID,
    ID_NAMES,
    RECORD_ID,
    TEXT_NAMES,
    TITLE_NAMES,
    first_name,
    name_key,
)

# The keys that lead to a value in a nested record.
Field = tuple[str, ...]

# A field is plainly the text when it has this many times the words of any other. Narratives have
# some ten times the words of their synopses; a problem and its resolution are about equal.
PLAIN_LEAD = 3
# Shorter values are names and categories, unless they end as sentences do.
_PHRASE_WORDS = 3
_SENTENCE_WORDS = 8
_MAX_FIELD_DEPTH = 4
_MAX_LISTED = 8


@dataclass(frozen=True)
class Layout:
    text: list[Field]
    id: Field | None
    title: Field | None


class Profile:
    """The fields of a sample of records, and how much text each holds."""

    def __init__(self, label: str, records: Sequence[Mapping[str, Any]]) -> None:
        self.label = label
        self._size = len(records)
        self._values: dict[Field, list[Any]] = defaultdict(list)
        for record in records:
            for field, value in _leaves(record):
                self._values[field].append(value)
        self._texts = {
            field: [text for text in map(as_text, values) if text.strip()]
            for field, values in self._values.items()
        }
        self._words = {field: sum(map(_word_count, texts)) for field, texts in self._texts.items()}

    @property
    def columns(self) -> list[str]:
        return list(map(_spelt, self._values))

    def described(self, layout: Layout) -> Columns:
        id_, title = (field and _spelt(field) for field in (layout.id, layout.title))
        return Columns(self.columns, list(map(_spelt, layout.text)), id_ or None, title or None)

    def words(self, wanted: Wanted) -> int:
        """How much text there is in the wanted fields, or else in the likeliest one."""
        named = [field for name in wanted.text_fields for field in self._named(name)]
        return sum(
            map(self._words.__getitem__, named if wanted.text_fields else self._ranked()[:1])
        )

    def layout(self, wanted: Wanted, log: ReadLog) -> Layout:
        wanted = wanted.over(wanted.recall(self.columns)) if wanted.recall else wanted
        text = self._requested(wanted, log) if wanted.text_fields else self._plain_text(log)
        id_ = self._optional(wanted.id_field, wanted, log) or self._id()
        return Layout(text, id_, self._first_of(TITLE_NAMES))

    def _optional(self, name: str | None, wanted: Wanted, log: ReadLog) -> Field | None:
        """The field that an option names, if it names one."""
        if not name or (found := self._named(name)):
            return found[0] if name else None
        problem = f'{self.label} has no field "{name}".'
        if wanted.all_required:
            near = get_close_matches(name, map(_spelt, self._values), _MAX_LISTED, cutoff=0)
            raise WhybaseError(f"{problem} The nearest are {_listed([(n,) for n in near])}.")
        log.note(problem, topic=f"missing {name}")
        return None

    def _requested(self, wanted: Wanted, log: ReadLog) -> list[Field]:
        found = [field for name in wanted.text_fields for field in self._named(name)]
        missing = [name for name in wanted.text_fields if not self._named(name)]
        if not missing:
            return list(dict.fromkeys(found))
        problem = f'{self.label} has no field "{missing[0]}".'
        if found and not wanted.all_required:
            log.note(problem, topic=f"missing {missing[0]}")
            return list(dict.fromkeys(found))
        if ranked := self._ranked():
            longest = _spelt(ranked[0])
            advice = f'The longest text is in "{longest}"; pass --text-field {shlex.quote(longest)}'
            raise WhybaseError(f"{problem} {advice}.")
        raise UnreadableError(f"{problem} Its fields are {_listed(list(self._values))}.")

    def _plain_text(self, log: ReadLog) -> list[Field]:
        ranked = self._ranked()
        if not ranked:
            raise UnreadableError(
                f"{self.label} has no field that holds sentences. "
                f"Name one of {_listed(list(self._values))} with --text-field."
            )
        conventional = any(self._words[field] for field in self._named("text"))
        chosen = self._named("text" if conventional else first_name(_spelt(ranked[0])))
        chosen = chosen or ranked[:1]
        others = [field for field in ranked if field not in chosen]
        lead = sum(self._words[field] for field in chosen)
        if others and not conventional and lead < PLAIN_LEAD * self._words[others[0]]:
            raise WhybaseError(
                f"{self.label} has text in several fields: {_listed(ranked)}. Choose with "
                f"--text-field {shlex.quote(_spelt(ranked[0]))}, and repeat it to take more."
            )
        message = f"Taking the text of {self.label} from {_listed(chosen)}."
        if others:
            message += f" There is more in {_listed(others)}: see --text-field."
        log.note(message, topic=f"text in {chosen}")
        return chosen

    def _ranked(self) -> list[Field]:
        """The fields that look most like text, the wordiest first."""
        grades = {field: self._grade(field) for field, texts in self._texts.items() if texts}
        best = max(grades.values(), default=0)
        fields = [field for field, grade in grades.items() if grade == best > 0]
        return sorted(fields, key=lambda field: (-self._words[field], field))

    def _grade(self, field: Field) -> int:
        """3 for sentences, 2 for phrases, 1 for a title, 0 for anything else."""
        texts, key = self._texts[field], name_key(first_name(field[-1]))
        length = self._words[field] / len(texts)
        stops = fmean(text.rstrip("\"'”’) \n").endswith((".", "!", "?")) for text in texts)
        if key in TITLE_NAMES:
            return 1
        if length >= _SENTENCE_WORDS or (length >= 2 and (stops >= 0.5 or key in TEXT_NAMES)):
            return 3
        return 2 if length >= _PHRASE_WORDS or key in TEXT_NAMES else 0

    def _named(self, name: str) -> list[Field]:
        """The field of this name, with any repeats of its column; failing that, one spelt alike."""
        for spell in (str, name_key):
            if found := [
                field
                for field in self._values
                if spell(name) in (spell(_spelt(field)), spell(first_name(_spelt(field))))
            ]:
                return found
        return []

    def _first_of(self, names: Sequence[str]) -> Field | None:
        return next((field for name in names for field in self._named(name)), None)

    def _id(self) -> Field | None:
        distinct = (
            field
            for pattern, share in ((RECORD_ID, 0.5), (BARE_ID, 0.95))
            for field, values in self._values.items()
            if pattern.fullmatch(name_key(_spelt(field)))
            and len(set(map(str, values))) > share * self._size
        )
        return self._first_of(ID_NAMES) or next(distinct, None)


def as_text(value: object) -> str:
    """A string, or a list of strings as paragraphs. Other values hold no text."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n\n".join(value)
    return value if isinstance(value, str) else ""


def _leaves(record: Mapping[str, Any], above: Field = ()) -> Iterator[tuple[Field, Any]]:
    for key, value in record.items():
        if isinstance(value, Mapping) and len(above) < _MAX_FIELD_DEPTH:
            yield from _leaves(value, (*above, key))
        elif isinstance(key, str) and all(isinstance(step, str) for step in above):
            yield (*above, key), value


def _word_count(text: str) -> int:
    return text.strip().count(" ") + 1


def _spelt(field: Field) -> str:
    return ".".join(field)


def _listed(fields: list[Field]) -> str:
    names = ", ".join(f'"{_spelt(field)}"' for field in fields[:_MAX_LISTED])
    return names + (" and others" if len(fields) > _MAX_LISTED else "")
