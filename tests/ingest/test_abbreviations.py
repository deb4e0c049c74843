"""Short forms are learnt from the text: from its definitions, and from the company they keep."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from whybase import KnowledgeBase, schema
from whybase.ingest import alias, build, group, pack
from whybase.ingest.grouping import clippings, company, wordings
from whybase.ingest.grouping.definitions import definitions_in
from whybase.ingest.recount import recount
from whybase.ingest.storage.workspace import writing
from whybase.ingest.workers.pool import Pool, local_pool

# Each word has its own company: any of the first words before it, and any of the second after.
COMPANY = {
    "pressure": ("low high steady rising peak inlet", "dropped rose held gauge spiked eased"),
    "customer": ("angry loyal each polite elderly new", "complained paid waited rang left asked"),
    "weather": ("bad cold stormy fine wet severe", "cleared worsened delayed closed turned came"),
    "check": ("we they must please always crews", "valves seals tyres belts fuses locks"),
    "minutes": ("5 10 15 20 25 30", "later passed earlier elapsed ago remained"),
    "received": ("she he nobody staff clerks drivers", "letters parcels notice orders calls mail"),
    "portland": ("near toward from outside leaving via", "harbour depot docks city yard station"),
    "situation": ("tense awkward whole odd grave risky", "arose ended grew calmed changed eased"),
    "previous": ("no some any three known two", "damage cracks faults wear rust claims"),
    "company": ("rival parent small large private our", "merged hired sold folded owns pays"),
}
SHORT = {
    "pressure": "prsr",
    "customer": "cust",
    "weather": "wx",
    "check": "chk",
    "minutes": "mnts",  # a unit
    "received": "recived",  # a misspelling
    "portland": "ptld",  # a name
    "situation": "sit",  # an everyday word
    "previous": "pre-",  # half a word
    "company": "zork",  # like company, but unlike spelling
}
OTHERS = [
    "We checked it.",
    "We chked it.",
    "The customers left.",
    "Two custs left.",
    "A cust's dog barked.",
    # Like spelling, but unlike company.
    *(f"Bolt the {side} cmpy tight." for side in ("top", "front", "rear", "upper", "outer")),
]
CLIPPED = {
    "chk": "check",
    "chked": "checked",
    "cust": "customer",
    "cust's": "customer's",
    "custs": "customers",
    "prsr": "pressure",
    "wx": "weather",
}
LEAKS = {
    f"Low {word} caused the {harm}.": f"Low {word} > the {harm}"
    for word in ("prsr", "pressure")
    for harm in ("trip", "trip again", "trip today")
}


def reports():
    """Half of the writers clip their words."""
    texts = [*OTHERS, *LEAKS]
    for word, (before, after) in COMPANY.items():
        for spelling in (word.replace("portland", "Portland"), SHORT[word]):
            pairs = ((a, b) for a in before.split() for b in after.split())
            texts += [f"Then {a} {spelling} {b}.".replace("- ", "-") for a, b in pairs]
    return texts


def learnt(kb):
    return dict(map(tuple, kb.store.rows("SELECT word, phrase FROM abbreviations")))


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(clippings, "MIN_TOKENS", 0)


@pytest.fixture(scope="module")
def clipped(build_kb):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clippings, "MIN_TOKENS", 0)
        return build_kb(reports(), links=LEAKS)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It set off an emergency shutdown (ESD).", [("esd", "emergency shutdown")]),
        ("The ESD (emergency shut-down) failed.", [("esd", "emergency shut down")]),
        ('TWO RELIEF VALVES ("RVs") LIFTED.', [("rv", "RELIEF VALVES")]),
        ("A high angle of attack (AOA) followed.", [("aoa", "angle of attack")]),
        ("The service shutoff system (SSS) held.", [("sss", "service shutoff system")]),
        ("The pump (P) and the tank (TK2) leaked.", []),
        ("THE EAST WALL OF THE SHED (ESD) FELL.", []),
        ("In an emergency, shutdown (ESD) follows.", []),
        ("The ESD (installed last year) failed.", []),
        ("The main line (mile) was shut.", []),
    ],
)
def test_a_definition_spells_its_short_form(sentence, expected):
    assert list(definitions_in(sentence)) == expected


def test_definitions_are_taken_where_they_are_agreed_and_help(build_kb):
    texts = [
        "An Emergency Shut Down (ESD) followed. Two ESDs were logged.",
        "The ESD (emergency shutdown) worked, as did the next emergency shutdown (ESD).",
        "We met clear air turbulence (CAT). The CAT was brief.",
        "The relief valve (RV) lifted beside a recreational vehicle (RV).",  # two meanings
        "The air intake regulator (AIR) let in air, and the air was damp.",  # mostly a word
        "Ask information technology (IT).",
        "We rang the Coastal Safety Agency (CSA) and Zorvex Energy (ZE).",  # names
        "It passed the maximum allowable operating pressure (MAOP).",  # long
        "We flew 3 nautical miles (NM), then 4 NM and 5 NM.",  # a unit
        "A component object model (COM) broke. See a.com, b.com or c.com.",  # mostly not capitals
        "It ran on direct current (DC).",  # and the other documents are on another subject
        *(f"We drove to DC on day {day}." for day in range(6)),
        "Blue Water Gas (BWG) is Blue Water Gas." + " BWG came." * 4,  # a name, by its capitals
        "The flow meter (FM) stuck, as FMs do.",  # and these are not
        *(f"The FM showed no flow on day {day}." for day in range(6)),
    ]
    assert learnt(build_kb(texts, parse=False)) == {
        "cat": "clear air turbulence",
        "esd": "emergency shutdown",
        "esds": "emergency shutdown",
        "fm": "flow meter",
        "fms": "flow meter",
    }


def test_a_clipping_needs_both_spelling_and_company(clipped):
    assert learnt(clipped) == CLIPPED


def test_a_tiny_corpus_learns_no_clippings(build_kb):
    assert learnt(build_kb(reports(), parse=False)) == {}


@pytest.mark.parametrize("max_tokens", [company.MAX_TOKENS, 2_000])
def test_the_order_of_documents_does_not_matter(build_kb, any_size, monkeypatch, max_tokens):
    monkeypatch.setattr(company, "MAX_TOKENS", max_tokens)
    texts = reports()
    first = learnt(build_kb(texts, parse=False))
    random.Random(1).shuffle(texts)
    assert "prsr" in first
    assert learnt(build_kb(texts, parse=False)) == first


@pytest.mark.parametrize("question", ["low pressure", "low PRSR"])
def test_either_spelling_finds_both(clipped, question):
    assert clipped.effects(question).coverage.explained == 6


@pytest.mark.parametrize("text", [True, False])
def test_a_packed_file_keeps_them_when_indexed_again(clipped, tmp_path, text):
    out = tmp_path / "packed.db"
    pack(clipped.store.path, out, text=text)
    with closing(sqlite3.connect(out)) as connection, connection:
        connection.execute(
            "UPDATE settings SET value = json_set(value, '$.phrases', 0) "
            "WHERE name = 'analyser_version'"
        )
    # Without text, what too few documents use is left out.
    rare = set() if text else {"chked", "cust's", "custs"}
    with KnowledgeBase.open(out) as packed:
        assert learnt(packed) == {w: phrase for w, phrase in CLIPPED.items() if w not in rare}


def test_a_worker_groups_as_the_client_does(tmp_path, marking, select, monkeypatch):
    links = {
        "An emergency shutdown (ESD) caused a delay.": "An emergency shutdown > a delay",
        "The ESD caused the flt to divert.": "The ESD > the flt to divert",
        "Bad wx caused a delay.": "Bad wx > a delay",
        "Gusty wind caused a problem.": "Gusty wind > a problem",
    }
    # Only the client would see a lower MIN_TOKENS, so the text is long enough for clippings.
    texts = [*reports(), *links, "The belt slipped and broke.", "It was so. " * 7_000]
    in_client, on_worker = tmp_path / "client.db", tmp_path / "worker.db"
    with marking(LEAKS | links):
        build(in_client, texts, workers=1)
    alias(in_client, "flt", "flight")
    group(in_client, "Weather", "wind")
    select(in_client, "ALTER TABLE concepts ADD COLUMN mine")
    shutil.copy(in_client, on_worker)

    monkeypatch.setattr(wordings, "TOKENS_FOR_A_WORKER", 0)
    with writing(in_client) as store:
        recount(store, Pool())
    monkeypatch.setattr(wordings, "learn_abbreviations", None)  # the worker has its own
    with writing(on_worker) as store, local_pool(2) as pool:
        recount(store, pool)

    for table in schema.tables(*schema.DERIVED_PARTS):
        query = f"SELECT * FROM {table}"
        assert select(on_worker, query) == select(in_client, query), table
    assert {("esd",), ("prsr",)} <= set(select(on_worker, "SELECT word FROM abbreviations"))
    assert select(on_worker, "SELECT 1 FROM concepts WHERE phrase LIKE '%flight%'")
    assert ("Weather",) in select(on_worker, "SELECT cause FROM document_causes")
