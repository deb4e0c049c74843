"""Takes out Markdown and Jira's wiki markup, and keeps the layout that they stand for."""

import re
from functools import cache
from typing import Any

from whybase.ingest.sources.cleaning.forms import label_mark

_HEADING = re.compile(
    r"""\n[ ]{0,3}(?: (?: \#{2,6}[ ] | \#[ ](?!\d) | (?:h[1-6]|bq)\.[ ] ) (.*)  # not "# 2 engine"
                    | ={2,6} ([^=\n]+) ={2,6}[ ]*$
                    | (?:\*\*|\*|__) (\w[^*_\n]*) (?:\*\*|\*|__)[ ]*$ )""",
    re.MULTILINE | re.VERBOSE,
)
_RULE = re.compile(r"\n[ \t|]*[-=_*~][-=_*~ \t|:+]{2,}$", re.MULTILINE)
_TABLE_ROW = re.compile(r"\n[ \t]*\|.*\|[ \t]*$", re.MULTILINE)
# Longer than any paragraph. Parsing takes time with the square of the length.
_MAX_MARKDOWN_CHARS = 10_000
_MARKDOWN_SPAN = re.compile(r"\*\*\w|\]\(|`(?<![`\w]`)[^`'\n]+`(?!`)|~~\w")
_IMAGE = re.compile(r"![^!\s][^!\n]{0,80}\.(?:png|jpe?g|gif)(?:\|[^!\n]*)?!")
# Each has its text, if any, as a group.
_WIKI_SPAN = re.compile(
    r"""\{(?:color|panel|quote|noformat)(?::[^{}\n]*)?\} | \{\{([^{}\n]+)\}\}
      | \[([^\[\]|\n]+)\|(?:https?|mailto):[^\[\]\n]+\]
      | \[~[^\[\]\n]+\] | \[(?:cid|image):[^\[\]\n]+\]
      | \*(?<![\w*]\*)([^\W\d][^*\n]*)(?<!\s)\*(?![\w*])
      | _(?<!\S_)([^\W\d_][^_\n]*)(?<!\s)_(?!\w)""",
    re.VERBOSE,
)


def without_light_markup(text: str) -> str:
    text = _HEADING.sub(lambda line: f"\n\n{line[line.lastindex or 0].rstrip('# ')}\n", text)
    text = _RULE.sub("\n", text)
    if "|" in text:
        text = _TABLE_ROW.sub(_cells, text)
    # One character is far quicker to look for than two.
    if any(mark[0] in text and mark in text for mark in ("**", "](", "`", "~~")):
        text = "\n".join(map(_without_markdown, text.split("\n")))
    if any(map(text.__contains__, "*[{_")):
        text = _WIKI_SPAN.sub(lambda span: span[span.lastindex] if span.lastindex else "", text)
    return _IMAGE.sub("", text) if "!" in text else text


def _cells(row: re.Match[str]) -> str:
    """A table's row, with each cell as a paragraph."""
    first, *others = [cell.strip() for cell in row[0].split("|") if cell.strip()] or [""]
    if len(others) == 1:
        first += label_mark(first)
    return "\n\n".join(["", first, *others, ""])


def _without_markdown(line: str) -> str:
    if len(line) > _MAX_MARKDOWN_CHARS or not _MARKDOWN_SPAN.search(line):
        return line
    pieces, is_struck_out = [], False
    for token in _markdown().parseInline(line)[0].children:
        is_struck_out = token.type == "s_open" or (is_struck_out and token.type != "s_close")
        if token.type != "image" and not is_struck_out:
            pieces.append(token.content)
    return "".join(pieces)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["backticks", "emphasis", "strikethrough", "link", "image"])
