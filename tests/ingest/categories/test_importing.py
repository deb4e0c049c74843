import pytest

from whybase import WhybaseError
from whybase.ingest import group, import_aliases, import_categories

SAVED = {
    "plain": b"category,phrase\nM\xc3\xa9t\xc3\xa9o,wind\nM\xc3\xa9t\xc3\xa9o,rain\nCold,frost\n",
    "windows": b"Group;Keyword\r\nM\xe9t\xe9o;Wind\r\n;\r\nm\xe9t\xe9o;Rain\r\n\r\nCold;frost\r\n",
    "utf-16": "Météo\twind\nMétéo\train\nCold\tfrost\n".encode("utf-16"),
    "notes": "\ufeffCodes\n\nNote,Phrase,Category\nx,wind,Météo\n,rain,Météo\n,frost,Cold".encode(),
    "wide": "Météo,wind,rain\nCold,frost,\n".encode(),
    "lists": 'category,phrases\nMétéo,"wind; rain"\nCold,frost\n'.encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_is_read_as_it_was_saved(kb, tmp_path, form):
    (tmp_path / "c.csv").write_bytes(SAVED[form])
    assert import_categories(kb.path, tmp_path / "c.csv").added == 3
    found = {each.name: (each.phrases, each.documents) for each in kb.categories()}
    assert found == {"Cold": (("frost",), 1), "Météo": (("rain", "wind"), 4)}


def test_an_import_adds_unless_it_replaces(kb, tmp_path):
    group(kb.path, "Ice", "hail")
    (tmp_path / "c.csv").write_text("category,phrase\nCold,frost\n")
    import_categories(kb.path, tmp_path / "c.csv")
    assert [each.name for each in kb.categories()] == ["Cold", "Ice"]
    summary = import_categories(kb.path, tmp_path / "c.csv", replace=True)
    assert (summary.added, summary.removed) == (0, 1)
    assert [each.name for each in kb.categories()] == ["Cold"]


def test_a_bad_table_changes_nothing(kb, tmp_path):
    group(kb.path, "Ice", "hail")
    before = kb.path.read_bytes()
    for read, text, message in [
        (import_categories, "", "does not have two columns"),
        (import_categories, "wind\nrain\n", "does not have two columns"),
        (import_categories, "category,phrase\nA,wind\n,rain\n", "t.csv:3: The category's name is"),
        (import_categories, "A,wind\nB,\n", "t.csv:2: The phrase is missing"),
        (import_categories, "A,wind\nB,winds\n", 't.csv:2: .* t.csv:1 puts "wind" in A'),
        (import_categories, "word,phrase\nwx,weather\n", "Use alias --import"),
        (import_aliases, "category,phrase\nSky,wind\n", "Use group --import"),
        (import_aliases, "wx,weather\nWX,wax\n", "t.csv:2: .* one meaning"),
        (import_aliases, "wx,weather\nflt,flight,trip\n", "t.csv:2: .* more than a word"),
        (import_aliases, "wx,wthr\nwthr,wx\n", "circle"),
    ]:
        (tmp_path / "t.csv").write_text(text)
        with pytest.raises(WhybaseError, match=message):
            read(kb.path, tmp_path / "t.csv", replace=True)
    assert kb.path.read_bytes() == before
