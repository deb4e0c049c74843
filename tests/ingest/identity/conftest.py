import json
import os
import sys

import pytest

from whybase.ingest import build, merge, remove


class Desk:
    """A folder with a knowledge base and its sources. Each file is saved later than the last."""

    def __init__(self, folder, select):
        self.folder, self.file, self._select, self._clock = folder, folder / "kb.db", select, 0

    def save(self, name, content):
        """`content` is a text, or records for JSON Lines."""
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        if not isinstance(content, str):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path.write_text(content)
        self._clock += 60
        os.utime(path, (1_700_000_000 + self._clock,) * 2)
        return path

    def build(self, sources, file=None, **options):
        return build(file or self.file, sources, parse=False, workers=1, **options)

    def read(self, name, content, file=None, **options):
        return self.build(self.save(name, content), file, **options)

    def remove(self, *names, file=None, **options):
        return remove(file or self.file, names or None, workers=1, **options)

    def merge(self, *files):
        self.file.unlink(missing_ok=True)
        return merge(self.file, files, workers=1)

    def select(self, query, file=None):
        return self._select(file or self.file, query)

    def documents(self, file=None):
        """Each one's name and text, sorted."""
        return self.select(
            "SELECT name, group_concat(text, ' ') FROM documents d"
            " JOIN sentences ON document_id = d.id GROUP BY d.id ORDER BY 1, 2",
            file,
        )

    def texts(self):
        return sorted(text for _, text in self.documents())


@pytest.fixture
def desk(tmp_path, select):
    return Desk(tmp_path, select)


@pytest.fixture(autouse=True)
def without_lexicons(monkeypatch):
    """Copying the starter's dictionary is most of a tiny build, and has no part in identity."""
    monkeypatch.setattr(
        sys.modules["whybase.ingest.build"], "_inherit_from_starter", lambda _: None
    )
