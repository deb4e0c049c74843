"""`find` and `show`: the text itself."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from whybase.repl.commands.options import limit_option, where_option
from whybase.repl.output.result import Result
from whybase.repl.registry import query, words_argument
from whybase.repl.views.concordance import concordance_view
from whybase.repl.views.document import document_view

if TYPE_CHECKING:
    from whybase.knowledge_base import KnowledgeBase


@query(examples=["find heat wave", "find seal --limit 50"], csv=True)
@words_argument("words")
@limit_option(20, "The most lines")
@where_option
def find(kb: KnowledgeBase, words: str, **options: Any) -> Result:
    """Each place where WORDS stand together, in any inflection."""
    result = kb.find(words, **options)
    return Result(result, concordance_view(result), result.rows(), notes=result.notes)


@query(examples=["show R-007"])
@words_argument("document")
def show(kb: KnowledgeBase, document: str) -> Result:
    """A document, by its name or title, with its links marked."""
    found = kb.show(document)
    notes = [f"{len(found)} documents have that name."] if len(found) > 1 else []
    if kb.setting("packed"):
        notes.append("This file is packed, so it has only the sentences that hold a link.")
    blocks = (block for one in found for block in document_view(one))
    return Result({"documents": found}, blocks, notes=notes)
