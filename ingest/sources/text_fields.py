"""Decides which fields of a record hold its text, its id and its title."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from statistics import fmean
from typing import Any

from whybase.errors import WhybaseError
from whybase.ingest.sources.formats.atlassian import ISSUE_TEXT
from whybase.ingest.sources.log import Columns, ReadLog, UnreadableError
from whybase.ingest.sources.nested_fields import EACH, Field, as_text, leaves, spelt
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.tables.column_names import (
    BARE_ID,
    ID_NAMES,
    RECORD_ID,
    TEXT_NAMES,
    TITLE_NAMES,
    first_name,
    name_key,
    text_keys,
)
from whybase.ingest.sources.tables.cut_text import CutText, cut_texts

# A field is plainly the text when it has this many times the words of any other. Narratives have
# some ten times the words of their synopses; a problem and its resolution are about equal.
PLAIN_LEAD = 3
# Shorter values are names and categories, unless they end as sentences do.
_PHRASE_WORDS = 3
_SENTENCE_WORDS = 8
_MAX_LISTED = 8


@dataclass(frozen=True)
class Layout:
    text: list[Field]
    id: Field | None
    title: Field | None
    cause: Field | None
    effect: Field | None
    cuts: dict[Field, CutText]  # by their first column, which stands for them all in `text`


class Profile:
    """The fields of a sample of records, and how much text each holds."""

    def __init__(
        self, label: str, records: Sequence[Mapping[str, Any]], index: str | None = None
    ) -> None:
        """`index` is the id if no field is named like one."""
        self.label = label
        self._index = (index,) if index else None
        self._records = records
        self._values: dict[Field, list[Any]] = defaultdict(list)
        for record in records:
            for field, value in leaves(record):
                self._values[field].append(value)
        names = (field[0] for field in self._values if len(field) == 1)
        self._cuts: dict[Field, CutText] = {
            (cut.columns[0],): cut for cut in cut_texts(names, records)
        }
        self._texts = {
            field: [text for text in map(as_text, values) if text.strip()]
            for field, values in self._values.items()
        }
        for first, cut in self._cuts.items():
            self._texts |= {(column,): [] for column in cut.columns}
            self._texts[first] = list(filter(None, map(cut.joined, records)))
        self._words = {field: sum(map(_word_count, texts)) for field, texts in self._texts.items()}

    @property
    def columns(self) -> list[str]:
        return list(map(spelt, self._values))

    def described(self, layout: Layout) -> Columns:
        id_, title = (field and spelt(field) for field in (layout.id, layout.title))
        return Columns(
            self.columns, list(map(spelt, self._pieces(layout.text))), id_ or None, title or None
        )

    def words(self, wanted: Wanted) -> int:
        """How much text there is in the wanted fields, or else in the likeliest one."""
        named = [field for name in wanted.text_fields for field in self._text_named(name)]
        return sum(
            map(self._words.__getitem__, named if wanted.text_fields else self._ranked()[:1])
        )

    def layout(self, wanted: Wanted, log: ReadLog) -> Layout:
        if wanted.recall:
            wanted = wanted.over(wanted.recall(self.columns, self._records))
        cause = self._optional(wanted.cause_field, wanted, log, self._text_named)
        effect = self._optional(wanted.effect_field, wanted, log, self._text_named)
        if wanted.effect_field and not wanted.cause_field:
            raise WhybaseError("--effect-field needs --cause-field, to say what led to it.")
        stated = [field for field in (effect, cause) if field]
        text = self._requested(wanted, log) if wanted.text_fields else self._plain_text(stated, log)
        id_ = self._optional(wanted.id_field, wanted, log, self._named) or self._id() or self._index
        return Layout(text, id_, self._first_of(TITLE_NAMES), cause, effect, self._cuts)

    def _optional(
        self, name: str | None, wanted: Wanted, log: ReadLog, find: Callable[[str], list[Field]]
    ) -> Field | None:
        """The field that an option names, if it names one."""
        if not name or (found := find(name)):
            return found[0] if name else None
        problem = f'{self.label} has no field "{name}".'
        if wanted.all_required:
            near = get_close_matches(name, map(spelt, self._values), _MAX_LISTED, cutoff=0)
            raise WhybaseError(f"{problem} The nearest are {_listed([(n,) for n in near])}.")
        log.note(problem, topic=f"missing {name}")
        return None

    def _requested(self, wanted: Wanted, log: ReadLog) -> list[Field]:
        found = [field for name in wanted.text_fields for field in self._text_named(name)]
        missing = [name for name in wanted.text_fields if not self._text_named(name)]
        if not missing:
            return list(dict.fromkeys(found))
        problem = f'{self.label} has no field "{missing[0]}".'
        if found and not wanted.all_required:
            log.note(problem, topic=f"missing {missing[0]}")
            return list(dict.fromkeys(found))
        if ranked := self._ranked():
            longest = spelt(ranked[0])
            advice = f'The longest text is in "{longest}"; pass --text-field {shlex.quote(longest)}'
            raise WhybaseError(f"{problem} {advice}.")
        raise UnreadableError(f"{problem} Its fields are {_listed(list(self._values))}.")

    def _plain_text(self, stated: list[Field], log: ReadLog) -> list[Field]:
        """`stated` are the fields of the effect and the cause, which are read in any case."""
        ranked = [field for field in self._ranked() if field not in stated]
        if stated and not ranked:
            return stated[:1]
        if self._named(ISSUE_TEXT[0]):
            return self._announced([f for name in ISSUE_TEXT for f in self._named(name)], [], log)
        if not ranked:
            raise UnreadableError(
                f"{self.label} has no field that holds sentences. "
                f"Name one of {_listed(list(self._values))} with --text-field."
            )
        conventional = any(self._words[field] for field in self._named("text"))
        # A report's own text comes before that of the replies or updates listed in it.
        own = [field for field in ranked if EACH not in field]
        rivals = own if own and 2 * len(self._texts[own[0]]) > len(self._records) else ranked
        chosen = self._named("text" if conventional else first_name(spelt(rivals[0])))
        chosen = chosen or rivals[:1]
        others = [field for field in rivals if field not in chosen]
        lead = sum(self._words[field] for field in chosen)
        if others and not conventional and lead < PLAIN_LEAD * self._words[others[0]]:
            raise WhybaseError(
                f"{self.label} has text in several fields: {_listed(ranked)}. Choose with "
                f"--text-field {shlex.quote(spelt(ranked[0]))}, and repeat it to take more."
            )
        return self._announced(chosen, [field for field in ranked if field not in chosen], log)

    def _announced(self, chosen: list[Field], others: list[Field], log: ReadLog) -> list[Field]:
        message = f"Taking the text of {self.label} from {_listed(self._pieces(chosen))}."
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
                if spell(name) in (spell(spelt(field)), spell(first_name(spelt(field))))
            ]:
                return found
        return []

    def _text_named(self, name: str) -> list[Field]:
        """The same, or the cut narrative of this name, or the wordiest field nested under it."""
        key = name_key(name)
        for first, cut in self._cuts.items():
            if key in map(name_key, (cut.name, *cut.columns)):
                return [first]
        found = self._named(name)
        if any(map(self._words.get, found)):
            return found
        nested = (field for field in self._values if field[1:] and key in text_keys(spelt(field)))
        return sorted(nested, key=lambda field: -self._words[field])[:1] or found

    def _pieces(self, fields: list[Field]) -> list[Field]:
        """With each cut narrative as all of its columns."""
        cuts = {first: [(name,) for name in cut.columns] for first, cut in self._cuts.items()}
        return [piece for field in fields for piece in cuts.get(field, [field])]

    def _first_of(self, names: Sequence[str]) -> Field | None:
        return next((field for name in names for field in self._named(name)), None)

    def _id(self) -> Field | None:
        distinct = (
            field
            for pattern, share in ((RECORD_ID, 0.5), (BARE_ID, 0.95))
            for field, values in self._values.items()
            if EACH not in field
            and pattern.fullmatch(name_key(spelt(field)))
            and len(set(map(str, values))) > share * len(self._records)
        )
        return self._first_of(ID_NAMES) or next(distinct, None)


def _word_count(text: str) -> int:
    return text.strip().count(" ") + 1


def _listed(fields: list[Field]) -> str:
    names = ", ".join(f'"{spelt(field)}"' for field in fields[:_MAX_LISTED])
    return names + (" and others" if len(fields) > _MAX_LISTED else "")
