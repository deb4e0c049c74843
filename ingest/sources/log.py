"""What happened while reading: choices made, records skipped or repaired, and progress."""

from collections import Counter
from typing import NamedTuple

from whybase.errors import WhybaseError

# Enough to find the fault, and few enough that a million bad records make a short summary.
MAX_EXAMPLES = 3
MAX_NOTES = 50


class UnreadableError(WhybaseError):
    """A whole file that gives no text. Among many files it is skipped; alone it is an error."""


class Columns(NamedTuple):
    """The columns of a table, and what each was taken for."""

    all: list[str]
    text: list[str]
    id: str | None
    title: str | None


class Tally(Counter[str]):
    """Counts by reason, with the first few places where each reason applied."""

    def __init__(self) -> None:
        super().__init__()
        self.examples: dict[str, list[str]] = {}

    def add(self, reason: str, place: str) -> None:
        self[reason] += 1
        if self[reason] <= MAX_EXAMPLES:
            self.examples.setdefault(reason, []).append(place)

    def lines(self, verb: str) -> list[str]:
        return [
            f"{verb} {count:,} ({reason}): {', '.join(self.examples[reason])}"
            f"{' and more' if count > MAX_EXAMPLES else ''}."
            for reason, count in self.items()
        ]


class ReadLog:
    """Filled in by the readers, for the closing summary."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.tables: dict[str, Columns] = {}  # by source
        self.skipped = Tally()
        self.repaired = Tally()
        self.hidden_rows = Tally()
        self.bytes_read = 0
        self.total_bytes: int | None = None
        self._topics: set[str] = set()

    @property
    def fraction(self) -> float | None:
        """The share of the input read so far, where its size is known."""
        return min(self.bytes_read / self.total_bytes, 1.0) if self.total_bytes else None

    def note(self, message: str, topic: str | None = None) -> None:
        """Tell the user something, once for each topic, however many files it is true of."""
        topic = topic or message
        if topic not in self._topics and len(self.notes) < MAX_NOTES:
            self._topics.add(topic)
            self.notes.append(message)

    def skip(self, reason: str, place: str) -> None:
        self.skipped.add(reason, place)

    def repair(self, reason: str, place: str) -> None:
        self.repaired.add(reason, place)

    def lines(self) -> list[str]:
        """The closing summary: one sentence for each kind of thing skipped or repaired."""
        return [
            *self.skipped.lines("Skipped"),
            *self.repaired.lines("Repaired"),
            *self.hidden_rows.lines("Read"),
        ]


class StrictLog(ReadLog):
    """For labelled data and lexicons, where a row left out would change the result."""

    def skip(self, reason: str, place: str) -> None:
        raise WhybaseError(f"{place}: {reason}. Mend or delete it, and try again.")
