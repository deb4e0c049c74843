import pytest

from whybase import WhybaseError
from whybase.answers import Alias
from whybase.ingest import alias, group, pack, unalias
from whybase.ingest.storage.workspace import writing


def causes(kb, phrase):
    return [answer.phrase for answer in kb.causes(phrase).answers]


def test_a_flight_is_delayed_by_weather_once_the_aliases_are_known(kb, grouping):
    before = grouping(kb.path)
    assert "weather" not in causes(kb, "flight delay")
    alias(kb.path, "FLT", "Flight")
    assert alias(kb.path, "wx", "weather").aliases == [Alias("wx", "weather", "yours", 1)]
    assert causes(kb, "flight delay") == causes(kb, "flt delay") == ["weather"]
    assert kb.causes("flight delay").answers[0].evidence[0].sentence.endswith("DUE TO WX.")
    assert group(kb.path, "Sky", "weather").categories[0].documents == 1
    unalias(kb.path, ["wx", "Flt"])
    assert kb.categories()[0].documents == 0
    assert grouping(kb.path)[3:] == before[3:]


def test_a_word_may_have_a_slash_or_a_digit_and_use_another_alias(kb):
    alias(kb.path, "A/C", "acft")
    alias(kb.path, "acft", "aircraft")
    alias(kb.path, "o2", "oxygen")
    assert causes(kb, "aircraft damage") == causes(kb, "a/c damage") == ["hail"]
    assert kb.causes("aircraft").coverage.mentions == 1  # and not wherever "a" stands
    assert causes(kb, "smoke") == ["oxygen"]


def test_a_learnt_abbreviation_is_listed_and_can_be_switched_off(kb, tmp_path):
    packed = tmp_path / "packed.db"  # which keeps what was learnt, and does not learn again
    pack(kb.path, packed)
    with writing(packed) as store:
        store.rows("INSERT OR REPLACE INTO abbreviations VALUES ('wx', 'wax')")
    with kb.open(packed) as small:
        assert small.aliases("WX") == [Alias("wx", "wax", "learnt", 1)]
        with pytest.raises(WhybaseError, match="To switch it off: alias wx wx"):
            unalias(packed, "wx")
        with pytest.raises(WhybaseError, match="Switch it off first"):
            alias(packed, "wax", "wx")
        assert alias(packed, "wx", "wx").aliases == [Alias("wx", "wx", "off", 1)]
        assert causes(small, "flt delayed") == ["wx"]
        unalias(packed, "wx")
        assert causes(small, "flt delayed") == ["wax"]


def test_what_cannot_be_written_out_is_refused(kb):
    for number in range(1, 5):
        alias(kb.path, f"x{number}", f"x{number + 1}")
    before = kb.path.read_bytes()
    for word, phrase, message in [
        ("x5", "x3", "circle: x. → x. → x. → x"),
        ("x5", "x6", "over 4 aliases"),
        ("gear", "landing gear", "has that word in it"),
        ("flight attendant", "fa", "not one word"),
        ("TO", "takeoff", "everyday English"),
        ("wx", " ", "phrase is missing"),
    ]:
        with pytest.raises(WhybaseError, match=message):
            alias(kb.path, word, phrase)
    with pytest.raises(WhybaseError, match='no alias "x9"'):
        unalias(kb.path, ["x1", "x9"])
    assert kb.path.read_bytes() == before
