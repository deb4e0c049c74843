import pytest

from whybase.ingest.sources import ReadLog, ReadOptions, read_sources


@pytest.fixture
def log():
    return ReadLog()


@pytest.fixture
def save(tmp_path):
    """Writes text as UTF-8, or bytes as they are, and returns the path."""

    def write(name, contents):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    return write


@pytest.fixture
def read(log):
    def documents(sources, *text_fields, **options):
        return list(read_sources(sources, ReadOptions(text_fields, **options), log))

    return documents


@pytest.fixture
def texts(read):
    return lambda *arguments: [document.text for document in read(*arguments) if document.text]
