"""Tells what each row of a source is: new, stored already, newer, older or removed.

docs/files.md states the rule. Read `versions` and `ledger` first, for what is known. Then
`reports`, `plain_rows` and `whole_files` apply the rule to rows with ids, rows without them and
files that are one document, and `merging` applies it to another knowledge base.
"""

from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.plain_rows import take_plain_rows
from whybase.ingest.identity.reports import take_reports
from whybase.ingest.identity.whole_files import take_whole_file


def take_exports(ledger: Ledger, exports: list[Export]) -> None:
    """Change the ledger by each export in turn, from the one saved first. Nothing is written."""
    for export in sorted(exports, key=ledger.first_saved):
        ledger.begin(export)
        take_reports(ledger, export)
        take_plain_rows(ledger, export)
        take_whole_file(ledger, export)
