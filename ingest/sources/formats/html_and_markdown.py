"""The prose of a web page or a Markdown file, with each heading, item and cell a paragraph."""

import re
from collections.abc import Iterator

from whybase.ingest.sources.cleaning.html_markup import html_prose, nests_too_deeply
from whybase.ingest.sources.decoding import whole_text
from whybase.ingest.sources.document import UNTYPED, Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_DOCUMENT_CHARS, MAX_NESTING, MAX_OPEN_TAGS
from whybase.ingest.sources.options import Wanted

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*\n(?:(?:\w+:|[ \t#-]).*\n|\n)*?)---[ \t]*\n")
_SETTING = re.compile(r"^(\w+):[ \t]+(.+)", re.MULTILINE)


def read_html(file: Input, wanted: Wanted) -> Iterator[Document]:
    title, text = _prose(file, whole_text(file))
    yield file.document(text, title)


def read_markdown(file: Input, wanted: Wanted) -> Iterator[Document]:
    """Fenced code is left out. The one-line settings of the front matter become metadata."""
    from markdown_it import MarkdownIt

    source, settings = whole_text(file, MAX_DOCUMENT_CHARS), {}
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        settings = {name: value.strip("\"' \t") for name, value in _SETTING.findall(front[1])}
    # People indent paragraphs far more often than they mean code by it.
    markdown = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING, "breaks": True})
    markdown.enable(["table", "strikethrough"]).disable("code")
    heading, text = _prose(file, markdown.render(source))
    title = settings.pop("title", heading)
    yield file.document(text, title)._replace(
        metadata=settings, notation=(UNTYPED, *wanted.notation)
    )


def _prose(file: Input, html: str) -> tuple[str | None, str]:
    if nests_too_deeply(html):
        raise file.unreadable(f"leaves over {MAX_OPEN_TAGS:,} tags open, which is the limit")
    return html_prose(html)
