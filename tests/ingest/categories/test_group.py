import pytest

from whybase import WhybaseError
from whybase.ingest import check, group, ungroup


def rows(found):
    return {each.phrase: each.documents for each in found}


def phrases(kb):
    return {category.name: category.phrases for category in kb.categories()}


def test_a_phrase_takes_its_narrower_wordings_and_the_next_question_sees_it(kb):
    assert rows(kb.causes("delay").answers)["wind"] == 1
    summary = group(kb.path, "Bad weather", ["Winds", "rain."])
    (weather,) = summary.categories
    assert (weather.phrases, weather.documents, weather.as_cause) == (("rain", "winds"), 4, 4)
    assert rows(weather.wordings) == {"rain": 2, "wind": 1, "gusty wind": 1}
    assert summary.notes == [
        "Not taken, though they have its words: lack of rain (1), wind turbine (1). "
        "Add any you mean."
    ]
    assert rows(kb.causes("delay").answers) == {"Bad weather": 2, "boiler room": 1, "wx": 1}
    assert rows(kb.effects("BAD WEATHER").answers) == {"delay": 2, "fall": 1, "flood": 1}


def test_a_phrase_that_takes_nothing_is_kept_with_the_reason(kb):
    summary = group(kb.path, "Plant", "boiler, frots; problem")
    assert (summary.added, summary.categories[0].documents) == (3, 0)
    assert summary.notes == [
        '"boiler" matches nothing yet. It is kept for reports added later. '
        "Longer wordings are not taken unless you add them: boiler room (1).",
        '"frots" matches nothing yet. It is kept for reports added later. Near words: frost.',
        '"problem" takes nothing: it is too vague to be a cause by itself.',
    ]


def test_a_name_keeps_its_first_spelling_and_a_phrase_moves_however_it_is_worded(kb):
    group(kb.path, "Météo", "wind")
    group(kb.path, " MÉTÉO ", "rain")
    assert group(kb.path, "Water", "rains").notes[0] == 'Moved "rain" from Météo to Water.'
    assert phrases(kb) == {"Météo": ("wind",), "Water": ("rains",)}
    assert "Météo had no other phrase, and is gone." in group(kb.path, "Air", "wind").notes[0]


def test_the_longer_phrase_has_a_wording_whichever_came_first(kb):
    group(kb.path, "Air", "wind")
    assert group(kb.path, "Gusts", "gusty wind").notes == ["Taken from Air: gusty wind (1)."]
    group(kb.path, "Breezes", "wind")
    assert {each.name: rows(each.wordings) for each in kb.categories()} == {
        "Breezes": {"wind": 1},
        "Gusts": {"gusty wind": 1},
    }


@pytest.mark.parametrize("name", ["frost", "Frost"])
def test_a_name_that_whybase_has_joins_that_group(kb, name):
    summary = group(kb.path, name, "hail")
    assert summary.notes == [f'{name} also takes in whybase\'s own group "frost".']
    causes = rows(kb.causes(limit=20).answers)
    assert {phrase: n for phrase, n in causes.items() if phrase.lower() == "frost"} == {name: 2}


def test_a_vague_name_is_listed_and_ungroup_puts_all_back(kb, grouping):
    before = grouping(kb.path)
    group(kb.path, "problem", ["frost", "hail"])
    assert rows(kb.causes("leak").answers) == {"problem": 1}
    assert kb.sql("SELECT effect FROM document_causes WHERE cause = 'leak'") == [{"effect": None}]
    assert check(kb.path, workers=1).ok
    assert ungroup(kb.path, "Problem", "frosts").categories[0].phrases == ("hail",)
    assert ungroup(kb.path, "problem").categories == []
    assert grouping(kb.path) == before


def test_a_refused_change_names_the_way_out_and_changes_nothing(kb):
    group(kb.path, "Air", "wind")
    before = kb.path.read_bytes()
    for change, arguments, message in [
        (ungroup, ["frost"], "whybase's own groups.* group NAME"),
        (ungroup, ["Sea"], 'no category "Sea"'),
        (ungroup, ["air", ["wind", "gusty wind"]], 'It has: wind.* group NAME "gusty wind"'),
        (group, ["Air", []], "phrase is missing"),
        (group, ["Air", ["hail", "?!"]], "has no words"),
        (group, ["", "hail"], "name is missing"),
        (group, ["A\x1b[2J", "hail"], "not text"),
        (group, ["Air", "caf\udce9"], "not text"),
        (group, ["Air", "very " * 16], "limit of 15 words"),
        (group, ["Air", [f"w{n}" for n in range(10_001)]], "limit is 10,000"),
    ]:
        with pytest.raises(WhybaseError, match=message):
            change(kb.path, *arguments)
    assert kb.path.read_bytes() == before
