"""Everything that reaches the terminal passes through here, where users' text is made harmless."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from whybase.printable import printable

# One palette for every command.
CAUSE = "bold dark_orange3"
EFFECT = "bold deep_sky_blue3"
HEADING = "bold"
QUIET = "dim"

# Piped output is for grep and diff, so no sentence is wrapped.
_PIPED_WIDTH = 4000
_EIGHTHS = " ▏▎▍▌▋▊▉"


class _Unbroken(Text):
    """`show` puts no line break into it."""


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup or emoji codes in plain strings."""
    piped = not (sys.stderr if stderr else sys.stdout).isatty()
    width = _PIPED_WIDTH if piped else None
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def show(*blocks: RenderableType, stderr: bool = False) -> None:
    screen = console(stderr=stderr)
    fitted = screen.options  # slow to get: it asks the terminal for its size
    unbroken = fitted.update_width(_PIPED_WIDTH)
    lines = (
        line
        for block in blocks
        for line in screen.render_lines(
            block, unbroken if isinstance(block, _Unbroken) else fitted, pad=False
        )
    )
    screen.print(Segments(part for line in lines for part in _harmless(line)), end="", crop=False)


def heading(title: str, detail: str) -> Text:
    return Text.assemble((title, HEADING), (f"  {detail}", QUIET))


def unbold(style: str) -> str:
    """A style's colour alone, for bars and other marks that should not outweigh the words."""
    return style.removeprefix("bold").strip()


def pastable(command: str) -> Text:
    return verbatim(f"  {command}")


def verbatim(text: str) -> Text:
    """Text that only the terminal may wrap, so that it can be copied."""
    return _Unbroken(text)


def note(message: str) -> None:
    """Tell the user something that is not part of the result."""
    show(Text(message, QUIET), stderr=True)


def error(message: str, place: str = "") -> None:
    label = f"Error on {place}: " if place else "Error: "
    show(Text.assemble((label, "bold red"), message), stderr=True)


def table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, header: bool = True
) -> Table:
    """A table in the house style. Numbers are formatted and set right; nothing is cut off."""
    rows = list(rows)
    grid = Table(box=None, pad_edge=False, show_header=header, header_style=QUIET)
    for index, name in enumerate(columns):
        numeric = any(isinstance(row[index], int | float) for row in rows)
        grid.add_column(name, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*map(_cell, row))
    return grid


def bar(share: float, width: int = 20, style: str = "") -> Text:
    """A bar for a share from 0 to 1, padded to `width`. Any share above 0 is visible."""
    eighths = max(round(min(share, 1) * width * 8), 1) if share > 0 else 0
    return Text(("█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()).ljust(width), style)


def share(part: int, whole: int) -> str:
    """A whole percentage, which is "0%" only for none at all and "100%" only for all."""
    fraction = part / whole if whole else 0
    if 0.995 <= fraction < 1:
        return ">99%"
    return "<1%" if 0 < fraction < 0.005 else f"{fraction:.0%}"


def percent(rate: float) -> str:
    """Such as "38%", "2.5%" or "0.04%": a small rate gets decimal places."""
    # The bounds are where a rate rounds up to 0.1%, 0.01% and 10%.
    if 0 < rate < 0.00095:
        return f"{rate:.2%}" if rate >= 0.00005 else "<0.01%"
    return f"{rate:.1%}" if 0 < rate < 0.0995 else f"{rate:.0%}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.{3 if p < 0.1 else 2}f}"


def counted(number: int, noun: str, ending: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else ending}"


def _cell(value: object) -> RenderableType:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:,.3f}"
        case str():
            return printable(value)
    return value  # type: ignore[return-value]


def _harmless(line: list[Segment]) -> list[Segment]:
    """The line without its trailing spaces, and with control characters made visible."""
    while line and not line[-1].text.strip(" "):
        line.pop()
    if line:
        line[-1] = Segment(line[-1].text.rstrip(" "), line[-1].style)
    return [*(Segment(printable(part.text), part.style) for part in line), Segment.line()]
