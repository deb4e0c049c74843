"""Jira's issues, and the tree in which its API gives rich text (Atlassian Document Format)."""

from collections.abc import Mapping
from typing import Any

from whybase.ingest.sources.limits import MAX_NESTING

ISSUE_TEXT = ("fields.summary", "fields.description", "fields.comment.comments[].body")

# Written as Markdown would, so that cleaning knows code, lists and boxes.
_LAYOUTS = {
    "paragraph": "{}\n\n",
    "heading": "{}\n\n",
    "hardBreak": "\n",
    "listItem": "- {}",
    "codeBlock": "```\n{}\n```\n\n",
    "taskItem": "{}\n\n",
}


def is_rich_text(value: Any) -> bool:
    is_doc = isinstance(value, Mapping) and value.get("type") == "doc"
    return is_doc and isinstance(value.get("content"), list)


def rich_text(document: Any) -> str:
    return _written(document, MAX_NESTING).strip()


def _written(node: Any, levels: int) -> str:
    match node:
        case {"type": "text", "text": str(text)} | {"attrs": {"text": str(text)}}:  # or a mention
            return text
        case {"type": str(kind), "content": list(children)} if levels:
            text = "".join(_written(child, levels - 1) for child in children)
            if kind == "taskItem":
                text = ("[x] " if node.get("attrs", {}).get("state") == "DONE" else "[ ] ") + text
            return _LAYOUTS.get(kind, "{}").format(text)
        case {"type": str(kind)}:
            return _LAYOUTS.get(kind, "").format("")
    return ""
