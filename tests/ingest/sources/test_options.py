import pytest

from whybase.errors import WhybaseError
from whybase.ingest.sources import ReadOptions, read_sources

TABLE = "id,Number,text\n1,INC7,Rain fell.\n2,INC8,Mud came.\n"


def test_the_id_field_names_documents_and_the_usual_one_becomes_a_field(read, save):
    documents = read(save("a.csv", TABLE), id_field="number")
    assert [(d.name, d.metadata) for d in documents] == [
        ("INC7", {"id": "1"}),
        ("INC8", {"id": "2"}),
    ]


def test_a_missing_id_field_names_the_nearest(read, save):
    with pytest.raises(WhybaseError, match=r'no field "Numbr"\. The nearest are "Number"'):
        read(save("a.csv", TABLE), id_field="Numbr")


def test_the_header_row_can_be_named(read, save):
    path = save("a.csv", "id,text\n\nWhere,Say what went wrong.\nNorth,The seal wore out.\n")
    [document] = read(path, "Say what went wrong.", header_row=3)
    assert (document.text, document.metadata) == ("The seal wore out.", {"Where": "North"})
    assert len(read(path, "column 2", header_row=0)) == 3
    with pytest.raises(WhybaseError, match="no column names in row 2"):
        read(path, header_row=2)


def test_a_short_name_for_cut_or_nested_text_is_remembered():
    options = ReadOptions(["narr", "description", "updates", "gone"])
    columns = ["NARR1", "NARR2", "fields.description", "updates[].message"]
    assert options.within(columns).text_fields == ("narr", "description", "updates")


def test_each_source_can_have_its_own_options(save):
    paths = [save(name, TABLE).resolve() for name in ("a.csv", "b.csv")]
    options = {str(paths[0]): ReadOptions(), str(paths[1]): ReadOptions(id_field="Number")}
    assert [d.name for d in read_sources(paths, options.__getitem__)] == ["1", "2", "INC7", "INC8"]


def test_a_blank_row_is_passed_on(read, save, log):
    documents = read(save("a.csv", "id,site,text\n1,N,\n,S,\n3,E,Rain fell.\n"))
    assert [(d.name, d.text) for d in documents] == [
        ("1", ""),
        ("a.csv:3", ""),
        ("3", "Rain fell."),
    ]
    assert log.skipped == {"no text": 2}
