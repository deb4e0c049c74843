"""Shows a long job's progress on standard error: a live bar, or occasional lines for a log."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING

import rich.progress

from whybase.repl.output import terminal

if TYPE_CHECKING:
    from whybase.ingest import Progress

_LOG_EVERY_SECONDS = 10
# A stage shorter than this is not worth a line, and its rate is mostly start-up.
_NOTABLE_SECONDS = 1


class StageBar(rich.progress.Progress):
    """The stage under way, with its rate and the time it has left."""

    def __init__(self, *, as_log: bool) -> None:
        self._time_left = rich.progress.TimeRemainingColumn(compact=True)
        super().__init__(
            rich.progress.TextColumn("{task.description}", terminal.HEADING),
            rich.progress.BarColumn(12, complete_style=terminal.EFFECT),
            rich.progress.SpinnerColumn(),
            rich.progress.TextColumn("{task.fields[figures]}"),
            console=terminal.console(stderr=True),
            transient=True,
            get_time=monotonic,
            speed_estimate_period=math.inf,  # a slow stage may report only once in minutes
        )
        self._as_log = as_log
        self._updated = self._logged = monotonic()
        self.add_task("Starting", total=None, figures="")

    def __call__(self, progress: "Progress") -> None:
        if not self._as_log:
            self.start()  # not sooner, or it would hide the bar of a model's download
        (task,), now = self.tasks, monotonic()
        if progress.stage != task.description:
            if task.fields["figures"] and self._seconds(task) >= _NOTABLE_SECONDS:
                self._log(task)
            self.remove_task(task.id)
            self.add_task(progress.stage, total=None, figures="")
            (task,) = self.tasks
            # A stage that first reports work already done began when the last one ended.
            task.start_time = self._updated if progress.words else now
        self._updated = now
        if progress.fraction is not None:
            self.update(task.id, total=1, completed=progress.fraction)
        self.update(task.id, figures=self._figures(task, progress.words))
        if self._as_log and not task.finished and now - self._logged >= _LOG_EVERY_SECONDS:
            self._log(task)

    def _figures(self, task: rich.progress.Task, words: int) -> str:
        figures = []
        if words and (seconds := self._seconds(task)):
            figures.append(f"{words:,} words, {words / seconds:,.0f} words/s")
        if 0 < task.percentage < 100:
            figures.append(f"{task.percentage:.0f}%")
        if task.time_remaining:
            figures.append(f"{self._time_left.render(task)} left")
        return ", ".join(figures)

    def _seconds(self, task: rich.progress.Task) -> float:
        return self._updated - (task.start_time or 0)

    def _log(self, task: rich.progress.Task) -> None:
        self._logged = monotonic()
        line = f"{task.description}: {task.fields['figures']}".removesuffix(": ")
        self.console.print(line, style=terminal.QUIET)  # its own console keeps the bar below


@contextmanager
def watching() -> Iterator[StageBar]:
    bar = StageBar(as_log=not sys.stderr.isatty())
    try:
        yield bar
    finally:
        if bar.live.is_started:
            bar.stop()
