"""The prose of a web page or a Markdown file, with each heading, item and cell a paragraph."""

import re
from collections.abc import Iterator

from whybase.ingest.sources.decoding import whole_text
from whybase.ingest.sources.document import UNTYPED, Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS, MAX_NESTING, MAX_OPEN_TAGS
from whybase.ingest.sources.options import Wanted

_NOT_PROSE = "script, style, template, noscript, iframe, svg, nav, button, select, [hidden]"
_BLOCKS = (
    "address, article, aside, blockquote, caption, dd, details, div, dl, dt, fieldset, figcaption,"
    "figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, ol, p, pre,"
    "section, summary, table, td, th, tr, ul"
)
# Tags that need no closing do not nest.
_NESTING_TAG = r"(?!(?:p|br|hr|li|d[dt]|t[dhr]|img|input|meta|link|option|wbr|path)\b)[a-z]"
_OPENING_TAG = re.compile(f"<{_NESTING_TAG}", re.IGNORECASE)
_CLOSING_TAG = re.compile(f"</{_NESTING_TAG}", re.IGNORECASE)
_LINE_BREAK, _PARAGRAPH_BREAK = "\u2028", "\u2029"
_PARAGRAPHS = re.compile(f"{_PARAGRAPH_BREAK}|{_LINE_BREAK}[^\\S{_LINE_BREAK}]*{_LINE_BREAK}")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*\n(?:(?:\w+:|[ \t#-]).*\n|\n)*?)---[ \t]*\n")
_SETTING = re.compile(r"^(\w+):[ \t]+(.+)", re.MULTILINE)


def read_html(file: Input, wanted: Wanted) -> Iterator[Document]:
    title, text = _prose(file, whole_text(file), _NOT_PROSE)
    yield file.document(text, title)


def read_markdown(file: Input, wanted: Wanted) -> Iterator[Document]:
    """Fenced code is left out. The one-line settings of the front matter become metadata."""
    from markdown_it import MarkdownIt

    source, settings = whole_text(file, MAX_DOCUMENT_CHARS), {}
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        settings = {name: value.strip("\"' \t") for name, value in _SETTING.findall(front[1])}
    # People indent paragraphs far more often than they mean code by it.
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    markdown.enable(["table", "strikethrough"]).disable("code")
    heading, text = _prose(file, markdown.render(source), f"{_NOT_PROSE}, pre > code")
    title = settings.pop("title", heading)
    yield file.document(text, title)._replace(
        metadata=settings, notation=(UNTYPED, *wanted.notation)
    )


def _prose(file: Input, html: str, unwanted: str) -> tuple[str | None, str]:
    """The title and the text."""
    from selectolax.lexbor import LexborHTMLParser

    if len(_OPENING_TAG.findall(html)) - len(_CLOSING_TAG.findall(html)) > MAX_OPEN_TAGS:
        raise file.unreadable(f"leaves over {MAX_OPEN_TAGS:,} tags open, which is the limit")
    page = LexborHTMLParser(html)
    for node in reversed(page.css(unwanted)):  # inner ones first
        node.decompose()
    heading = page.css_first("title") or page.css_first("h1")
    title = heading.text() if heading else None
    for node in page.css("br"):
        node.insert_after(_LINE_BREAK)
    for node in page.css(_BLOCKS):
        node.insert_before(_PARAGRAPH_BREAK)
        node.insert_after(_PARAGRAPH_BREAK)
    for node in reversed(page.css("pre")):
        node.replace_with(_BLANK_LINE.sub(_PARAGRAPH_BREAK, node.text()))
    blocks = _PARAGRAPHS.split(page.body.text() if page.body else "")
    return title, "\n\n".join(filter(None, (" ".join(block.split()) for block in blocks)))
