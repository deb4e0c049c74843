"""Writes a question as a command that a shell and the REPL read alike."""

import re
import shlex
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"[\w./%+:@,-]+(?: [\w./%+:@,-]+)*")
# A shell acts on these even between double quotes, but for the "!" of "!=".
_EXPANDED = re.compile(r"[$`\\]|!(?!=)")
_OPTION_DASH = re.compile(r"(?<!\S)-+")


def command_line(
    command: str,
    phrase: str,
    where: str | None = None,
    stated: bool = False,
    without: Sequence[str] = (),
) -> str:
    words = [command, typed_phrase(phrase)]
    words += ["--where", quoted(where)] if where else []
    words += ["--stated"] * stated
    return " ".join([*words, *(f"--not {quoted(each)}" for each in without)])


def typed_phrase(phrase: str, *, as_one_word: bool = False) -> str:
    """The phrase as it would be typed, less any punctuation that cannot be quoted for both."""
    phrase = "".join(c if c.isprintable() and c not in "\\”" else " " for c in phrase)
    if "'" in phrase:
        phrase = _EXPANDED.sub(" ", phrase)
    phrase = " ".join(_OPTION_DASH.sub("", phrase).split())
    return phrase if _NEEDS_NO_QUOTES.fullmatch(phrase) and not as_one_word else quoted(phrase)


def quoted(text: str) -> str:
    """The text as one word of a command line, in quotes if it needs them."""
    if _NEEDS_NO_QUOTES.fullmatch(text) and " " not in text:
        return text
    if _EXPANDED.search(text) or "”" in text:
        return shlex.quote(text)
    return '"' + text.replace('"', '\\"') + '"'
