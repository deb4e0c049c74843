"""The rules on parses made by hand, and each pattern's example through spaCy's own parser."""

import re
from importlib.util import find_spec

import pytest
import spacy
from spacy.tokens import Doc

from whybase import WhybaseError
from whybase.ingest import build
from whybase.ingest.links import patterns
from whybase.ingest.links.patterns import parser
from whybase.ingest.links.patterns.catalogue import PATTERNS
from whybase.ingest.links.patterns.matching import links_in

needs_model = pytest.mark.skipif(not find_spec(parser.MODEL), reason="spaCy's model is missing")
VOCAB = spacy.blank("en").vocab
ARROWS = {"asserted": ">", "hedged": ">?", "negated": ">!"}

# Each token is word/relation/head.
PARSES = {
    "rot/nsubj/1 causes/ROOT/1 leaks/dobj/1": "rot > leaks",
    "dust/nsubj/1 brought/ROOT/1 on/prt/1 asthma/dobj/1": "dust > asthma",
    "he/nsubj/1 brought/ROOT/1 in/prt/1 tea/dobj/1": "",
    "leaks/nsubjpass/2 are/auxpass/2 caused/ROOT/2 by/agent/2 rot/pobj/3": "rot > leaks",
    "rot/nsubj/3 and/cc/0 age/conj/0 cause/ROOT/3 leaks/dobj/3": "rot > leaks; age > leaks",
    "rot/ROOT/0 which/nsubj/2 led/relcl/0 to/prep/2 leaks/pobj/3": "rot > leaks",
    "it/nsubj/1 sank/ROOT/1 because/mark/4 seams/nsubj/4 split/advcl/1": "seams split > it sank",
    "rot/nsubj/3 does/aux/3 not/neg/3 cause/ROOT/3 leaks/dobj/3": "rot >! leaks",
    "rot/nsubj/1 caused/ROOT/1 no/det/3 leaks/dobj/1": "rot >! no leaks",
    "rot/nsubj/1 is/ROOT/1 not/neg/1 responsible/acomp/1 for/prep/3 it/pobj/4": "rot >! it",
    "it/nsubj/3 did/aux/3 not/neg/3 run/ROOT/3 because/prep/3 of/pcomp/4 rot/pobj/4": (
        "rot > it did not run"
    ),
    "rot/nsubj/2 may/aux/2 cause/ROOT/2 leaks/dobj/2": "rot >? leaks",
    "does/aux/2 rot/nsubj/2 cause/ROOT/2 leaks/dobj/2 ?/punct/2": "rot >? leaks",
}


def spelt(links, text):
    return "; ".join(
        f"{text[slice(*link.cause[1:])]} {ARROWS[link.stance]} {text[slice(*link.effect[1:])]}"
        for link in links
    )


@pytest.mark.parametrize(("parse", "expected"), PARSES.items())
def test_a_parse_made_by_hand(parse, expected):
    words, relations, heads = zip(*(token.split("/") for token in parse.split()), strict=True)
    doc = Doc(VOCAB, list(words), heads=list(map(int, heads)), deps=list(relations))
    assert spelt(links_in(doc, 0), doc.text) == expected


def test_there_are_as_many_patterns_as_in_the_paper():
    assert len({pattern.name for pattern in PATTERNS}) == 24


@needs_model
@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
def test_a_patterns_example(pattern):
    marked = {role: words for words, role in re.findall(r"\[(.*?)\](\w+)", pattern.example)}
    text = re.sub(r"\[|\]\w+", "", pattern.example)
    assert spelt(patterns.read([text]), text) == f"{marked['cause']} > {marked['effect']}"


@needs_model
def test_a_build_with_patterns(build_kb):
    kb = build_kb(["THE STORM CAUSED A BLACKOUT. He slipped and fell."], extractor="patterns")
    assert kb.sql("SELECT cause, effect, pattern, kind, score FROM causal_links") == [
        {"cause": "storm", "effect": "blackout", "pattern": "caused", "kind": "stated", "score": 1}
    ]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("MODEL", "no_such_model", "spacy download"), ("find_spec", lambda name: None, "patterns]")],
)
def test_a_missing_parser_is_one_message(tmp_path, monkeypatch, name, value, message):
    monkeypatch.setattr(parser, name, value)
    parser.load_parser.cache_clear()
    with pytest.raises(WhybaseError, match=message):
        build(tmp_path / "kb.db", ["Rot caused a leak."], extractor="patterns")
    assert list(tmp_path.iterdir()) == []
