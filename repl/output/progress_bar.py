"""Shows a long job's progress on standard error: a live bar, or occasional lines for a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from time import monotonic
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.live import Live
from rich.text import Text

from whybase.repl.output import terminal

if TYPE_CHECKING:
    from whybase.ingest import Progress

_LOG_EVERY_SECONDS = 10
# A stage shorter than this is not worth a line, and its rate is mostly start-up.
_NOTABLE_SECONDS = 1


class Meter:
    """The stage under way, with its rate and the time it has left."""

    def __init__(self, *, logging: bool) -> None:
        self._logging = logging
        self._stage, self._words = "Starting", 0
        self._fraction: float | None = None
        self._started = self._updated = self._logged = monotonic()

    def __call__(self, progress: "Progress") -> None:
        now = monotonic()
        if progress.stage != self._stage:
            if self._words and self._updated - self._started >= _NOTABLE_SECONDS:
                self._fraction, self._logged = None, now
                terminal.note(f"{self._stage}: {self._figures(self._updated)}")
            # A stage that first reports work already done began when the last one ended.
            self._started = self._updated if progress.words else now
        self._stage, self._words, self._fraction = progress
        self._updated = now
        if self._logging and self._fraction != 1 and now - self._logged >= _LOG_EVERY_SECONDS:
            self._logged = now
            terminal.note(f"{self._stage}: {self._figures(now)}")

    def __rich__(self) -> RenderableType:
        done = "" if self._fraction is None else terminal.bar(self._fraction, 12, terminal.EFFECT)
        figures = self._figures(monotonic())
        return Text.assemble((self._stage, terminal.HEADING), " ", done, " ", figures)

    def _figures(self, now: float) -> str:
        measured = self._updated - self._started
        figures = [clock(now - self._started)]
        if self._words and measured > 0:
            figures = [f"{self._words:,} words", f"{self._words / measured:,.0f} words/s"]
        if self._fraction and self._fraction < 1:
            left = max(measured / self._fraction - (now - self._started), 0)
            figures.append(f"{self._fraction:.0%}, {clock(left)} left")
        return ", ".join(figures)


@contextmanager
def watching() -> Iterator[Meter]:
    live = sys.stderr.isatty()
    meter = Meter(logging=not live)
    screen = terminal.console(stderr=True)
    with Live(meter, console=screen, transient=True) if live else nullcontext():
        yield meter


def clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))).removeprefix("0:")
