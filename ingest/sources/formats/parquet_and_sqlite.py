"""Documents from the rows of a Parquet file, or of a table in someone's SQLite file."""

import io
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from whybase.database.connection import address
from whybase.errors import WhybaseError
from whybase.ingest.sources.document import Document
from whybase.ingest.sources.formats.extras import optional_library
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.limits import MAX_RECORD_CHARS
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.profile import PLAIN_LEAD
from whybase.ingest.sources.records import Record, Records, numbered

# Few enough that a batch of whole books fits in memory.
_PARQUET_BATCH_ROWS = 256
_MAX_RECORD_BYTES = 4 * MAX_RECORD_CHARS  # in UTF-8
# Not views or virtual tables, which would run the file's own SQL, nor a full-text index's copies.
_TABLES = """
    SELECT name FROM sqlite_master t
    WHERE type = 'table' AND rootpage AND name NOT LIKE 'sqlite!_%' ESCAPE '!' AND NOT EXISTS (
        SELECT 1 FROM sqlite_master v WHERE v.type = 'table' AND NOT v.rootpage AND t.name IN (
            v.name || '_content', v.name || '_data', v.name || '_idx', v.name || '_docsize',
            v.name || '_config', v.name || '_segments', v.name || '_segdir', v.name || '_stat'))
    ORDER BY name"""


def read_parquet(file: Input, wanted: Wanted) -> Iterator[Document]:
    parquet = optional_library("pyarrow.parquet", file)

    def records() -> Iterator[Record]:
        with file.parsing("Parquet"):
            stream = file.seekable()
            table = parquet.ParquetFile(stream, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            unpacked_bytes = sum(group.total_byte_size for group in groups)
            file.check_expansion(stream.seek(0, io.SEEK_END), unpacked_bytes)
            batches = table.iter_batches(_PARQUET_BATCH_ROWS, use_threads=False)
            yield from numbered(row for batch in batches for row in batch.to_pylist())

    return Records(file.source, file.name, records()).documents(wanted, file.log)


def read_sqlite(file: Input, wanted: Wanted) -> Iterator[Document]:
    """Read the table that the user named as FILE:TABLE, or else the one that has the text."""
    uri = address(file.on_disk().resolve(), "ro")
    with file.parsing("an SQLite file"), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MAX_RECORD_BYTES)
        connection.text_factory = lambda data: data.decode(errors="replace")
        names = [name for (name,) in connection.execute(_TABLES)]
        database = file.source.removesuffix(f":{file.table}")
        tables = {
            name: Records(
                file.source if file.is_pipe else f"{database}:{name}",
                f"{file.name}:{name}",
                _rows(connection, name),
            )
            for name in ([file.find_table(names)] if file.table else names)
        }
        yield from _table_with_text(file, tables, wanted).documents(wanted, file.log)


def _rows(connection: sqlite3.Connection, table: str) -> Iterator[Record]:
    cursor = connection.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
    names = [column[0] for column in cursor.description]
    return numbered(dict(zip(names, row, strict=True)) for row in cursor)


def _table_with_text(file: Input, tables: dict[str, Records], wanted: Wanted) -> Records:
    words = {name: table.profile.words(wanted) for name, table in tables.items() if table.sample}
    if not words:
        raise file.unreadable("has no rows to read. Check the name")
    best = max(words, key=words.__getitem__)
    rivals = [name for name in words if PLAIN_LEAD * words[name] > words[best]]
    if len(rivals) > 1:
        raise WhybaseError(
            f"{file.name} has text in several tables: {', '.join(rivals)}. "
            f"Name each one that you want, like this: {file.path}:{best}"
        )
    if others := [name for name in words if words[name] and name != best]:
        file.log.note(f"Reading the table {best}. Name {file.path}:{others[0]} to read that too.")
    return tables[best]
