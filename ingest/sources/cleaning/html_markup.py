"""Takes out HTML, and keeps the layout that it stands for."""

import html
import re

from whybase.ingest.sources.cleaning.forms import label_mark
from whybase.ingest.sources.limits import MAX_OPEN_TAGS

_NOT_PROSE = "script, style, template, noscript, iframe, svg, nav, button, select, [hidden]"
_CODE_AND_REPLIES = "pre > code, blockquote[type=cite], blockquote.gmail_quote"
_BLOCKS = """address article aside blockquote caption dd details div dl dt fieldset figcaption
    figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td
    th tr ul""".split()
_INLINE = """a abbr b big body br button center cite code col colgroup del em font head html i
    iframe img input ins kbd label link mark meta nav s script small span strike strong style sub
    sup tbody tfoot thead title tt u wbr""".split()
# Only these are tags in a cell, so "<2 bar", "<pat@example.com>" and "a<b and c>d" stay.
_TAG = rf"""/?(?:{"|".join(_BLOCKS + _INLINE)}|[a-z]+\d?:[a-z-]+)(?:\s*/?|\s[^<>=]*=[^<>]*)>"""
_KNOWN_TAG = re.compile(f"<(?:{_TAG}|!--)", re.IGNORECASE)
# A lone "<title>" or "<Main>" is a word of the text.
_SIGN_OF_HTML = re.compile(rf"<(?:(?=/|(?:p|br|hr|li|div)\b|[^<>=]*=){_TAG}|!--)", re.IGNORECASE)
# These would hide the rest of the text if they were never closed.
_HIDING_TAGS = ("script", "style", "title", "iframe", "nav", "button")
_PLAIN_LESS_THAN = re.compile(
    f"<(?!{_TAG}|!--(?=[^<]*-->|\\[if)|!doctype|!\\[endif)", re.IGNORECASE
)
# Tags that need no closing do not nest.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:p|br|hr|li|d[dt]|t[dhr]|img|input|meta|link|option|wbr|path)\b)[a-z]", re.I
)
# A name needs its semicolon, so that "R&D" and "?a=1&copy=2" stay. Exports often escape twice.
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#x[\da-f]{1,6}(?=;)|[a-z]\w{1,30}(?=;));?", re.I)
# Soft hyphens, zero-width spaces, a terminal's colours, and Excel's spelling of a carriage return.
_INVISIBLE = re.compile(r"\xad|\u200b|\ufeff|\x1b\[[\d;]*m|_x000D_")

# Put into the parsed page, so that its layout is still known once it is flattened to text.
_LINE, _PARAGRAPH, _ITEM, _LABEL_END = "\u2028", "\u2029", "\x1f", "\x1e"
_PARAGRAPHS = re.compile(f"{_PARAGRAPH}|{_LINE}[^\\S{_LINE}]*{_LINE}")
_AFTER_LABEL = re.compile(rf"(?<!\s)\s*{_LABEL_END}")
_NEWLINE_AT_TAG = re.compile(r"(<br ?/?>)[ \t]*\n|\n(?=<br ?/?>)", re.IGNORECASE)


def without_html(text: str) -> str:
    """The text without tags and entities. It may not be HTML at all, so its line breaks stay."""
    if "&" in text and not _SIGN_OF_HTML.search(text):
        text = unescaped(text)
    if "<" in text and _SIGN_OF_HTML.search(text):
        text = unescaped(_without_tags(text))
    if any(map(text.__contains__, "\xad\u200b\ufeff\x1b_")):
        text = _INVISIBLE.sub("", text)
    return text.replace("\xa0", " ")


def _without_tags(text: str) -> str:
    if nests_too_deeply(text):
        return _KNOWN_TAG.sub(" ", text)
    source = _PLAIN_LESS_THAN.sub("&lt;", _NEWLINE_AT_TAG.sub(r"\1", text))
    for name in _HIDING_TAGS:
        if f"</{name}" not in source:
            source = source.replace(f"<{name}", f"&lt;{name}")
    _, prose = html_prose(source, keep_lines=True)
    return prose


def unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(f"&{entity[1]};"), text)


def nests_too_deeply(source: str) -> bool:
    closings = _NESTING_TAG.findall(source)
    return closings.count("") - closings.count("/") > MAX_OPEN_TAGS


def html_prose(source: str, *, keep_lines: bool = False) -> tuple[str | None, str]:
    """The title and the text, in which each heading, item and cell is a paragraph."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(source)
    for node in reversed(page.css(f"{_NOT_PROSE}, {_CODE_AND_REPLIES}")):  # inner ones first
        node.replace_with(_PARAGRAPH if node.tag in ("code", "blockquote") else "")
    heading = page.css_first("title") or page.css_first("h1")
    title = heading.text() if heading else None
    for node in page.css("br"):
        node.insert_after(_LINE)
    for node in page.css("input[type=checkbox], input[type=radio]"):
        node.insert_after("☒ " if "checked" in node.attributes else "☐ ")
    for node in page.css("tr > :first-child:nth-last-child(2)"):  # the first of two cells
        node.insert_after(_LABEL_END if label_mark(node.text()) else "")
    for node in page.css(", ".join(_BLOCKS)):
        node.insert_before(_PARAGRAPH + _ITEM * (node.tag == "li"))
        node.insert_after(_PARAGRAPH)
    for node in reversed(page.css("pre")):
        node.replace_with(node.text().replace("\n", _LINE))
    text = _AFTER_LABEL.sub(f":{_PARAGRAPH}", page.body.text() if page.body else "")
    return title, _laid_out(text.replace("\n", _LINE) if keep_lines else text)


def _laid_out(text: str) -> str:
    """The text with its marks made into lines and paragraphs.

    Only the items of a list that follows a colon get bullets, for they belong to that colon.
    """
    paragraphs: list[str] = []
    is_item = is_listing = False
    for block in _PARAGRAPHS.split(text):
        is_item = is_item or _ITEM in block
        if lines := [" ".join(words) for line in block.split(_LINE) if (words := line.split())]:
            bullet = "- " * (is_item and is_listing)
            paragraphs.append(bullet + "\n".join(lines))
            is_item, is_listing = False, bool(bullet) or lines[-1].endswith(":")
    return "\n\n".join(paragraphs)
