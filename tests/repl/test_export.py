import csv
import io
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import networkx
import pytest

from whybase.ingest.sources import ReadLog, read_sources

HOSTILE = {"=cmd()", "<script>alert(1)</script>", 'a "b" \\N &amp; c\\', "␛[2J"}
PLAIN = {"dust", "fire", "rust", "leak"}


def test_every_format_holds_the_same_graph(whybase, reports_db, tmp_path):
    for name in ("graph.CSV", "graph.graphml", "graph.gv"):
        assert whybase("-k", reports_db, "export", "-o", tmp_path / name).status == 0
    edges = whybase("-k", reports_db, "export", "--json").json
    counts = {(edge["cause"], edge["effect"]): edge["count"] for edge in edges}
    assert counts["worn bearing", "pump failure"] >= 3

    rows = csv.DictReader((tmp_path / "graph.CSV").read_text(encoding="utf-8-sig").splitlines())
    assert {(row["cause"], row["effect"]): int(row["count"]) for row in rows} == counts
    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    graph = networkx.relabel_nodes(graph, networkx.get_node_attributes(graph, "label"))
    assert networkx.get_edge_attributes(graph, "count") == counts
    assert networkx.get_edge_attributes(graph, "weight") == counts
    assert (tmp_path / "graph.gv").read_text(encoding="utf-8").count(" -> ") == len(counts)


def test_csv_in_a_file_has_one_byte_order_mark_and_in_a_pipe_none(whybase, reports_db, tmp_path):
    saved, redirected = tmp_path / "saved.csv", tmp_path / "redirected.csv"
    whybase("-k", reports_db, "export", "-o", saved)
    assert saved.read_bytes().startswith(b"\xef\xbb\xbfcause,effect,")

    command = [sys.executable, "-m", "whybase.repl", "-k", reports_db]
    script = "sql --csv select 'café' as a;\n".encode() * 2
    piped = subprocess.run(command, input=script, capture_output=True, check=True).stdout
    assert piped.decode().split() == ["a", "café"] * 2
    with redirected.open("wb") as file:
        subprocess.run(command, input=script, stdout=file, check=True)
    assert redirected.read_bytes() == b"\xef\xbb\xbf" + piped


def test_a_phrase_gives_its_neighbourhood(whybase, reports_db):
    edges = whybase(
        "-k", reports_db, "export", "leak", "--min-count", "2", "--stated", "--json"
    ).json
    assert [(edge["cause"], edge["effect"]) for edge in edges] == [
        ("corrosion", "leak"),
        ("leak", "wet floor"),
    ]


def test_a_refused_export_writes_nothing(whybase, reports_db, tmp_path):
    export = ["-k", reports_db, "export", "-o"]
    assert "--format" in whybase(*export, tmp_path / "graph.png").err
    assert whybase(*export, tmp_path / "graph.csv", "--where", "nope = 1").status == 1
    assert list(tmp_path.iterdir()) == []


def test_hostile_text_in_csv(whybase, hostile_db):
    rows = csv.DictReader(io.StringIO(whybase("-k", hostile_db, "export").out))
    assert {row["cause"] for row in rows} == HOSTILE - {"=cmd()"} | {"'=cmd()", "dust", "rust"}


def test_hostile_text_in_graphml(whybase, hostile_db):
    graph = networkx.parse_graphml(whybase("-k", hostile_db, "export", "--format", "graphml").out)
    assert set(networkx.get_node_attributes(graph, "label").values()) == HOSTILE | PLAIN
    # GraphML's schema makes an id an NMTOKEN.
    assert [node for node in graph if not re.fullmatch(r"[\w.:-]+", node)] == []


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_hostile_text_in_dot(whybase, hostile_db):
    source = whybase("-k", hostile_db, "export", "--format", "dot").out
    drawn = subprocess.run(["dot", "-Tsvg"], input=source.encode(), capture_output=True, check=True)
    labels = {text.text for text in ElementTree.fromstring(drawn.stdout).iterfind(".//{*}text")}
    assert labels == HOSTILE | PLAIN | {"1", "2"}


def test_what_whybase_wrote_into_a_folder_is_not_read_back(whybase, reports_db, tmp_path):
    (tmp_path / "note.txt").write_text("Rain fell.")
    whybase("-k", reports_db, "report", "leak", "-o", tmp_path / "page.html")
    whybase("-k", reports_db, "export", "-o", tmp_path / "graph.csv")
    for name, *command in [
        ("causes.csv", "causes", "leak", "--csv"),
        ("causes.json", "causes", "leak", "--json"),
        ("graph.json", "export", "--json"),
        ("found.csv", "find", "leak", "--csv"),
    ]:
        (tmp_path / name).write_text(whybase("-k", reports_db, *command).out, "utf-8")
    log = ReadLog()
    assert [document.name for document in read_sources(tmp_path, log=log)] == ["note.txt"]
    assert log.skipped == {"written by whybase": 6}
