"""Writes the causal graph as CSV, GraphML or DOT, an edge at a time."""

import math
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import TextIO

from whybase.answers.results import Answer, Answers, Edge
from whybase.listings import Edges
from whybase.printable import printable
from whybase.repl.output.safe_csv import write_csv

_GRAPHML_OPENING = """\
<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
  <key id="count" for="edge" attr.name="count" attr.type="long"/>
  <key id="documents" for="edge" attr.name="documents" attr.type="long"/>
  <key id="source" for="edge" attr.name="source" attr.type="string"/>
  <key id="stated" for="edge" attr.name="stated" attr.type="long"/>
  <key id="implied" for="edge" attr.name="implied" attr.type="long"/>
  <graph edgedefault="directed">
"""
_DOT_OPENING = """\
digraph causes {
  rankdir=LR;
  node [shape=box, style=rounded, fontname="Helvetica"];
  edge [fontname="Helvetica", fontsize=10, color="#888888"];
"""
# In a quoted label, Graphviz reads backslash escapes and HTML entities.
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})


def neighbourhood(*questions: Answers) -> list[Edge]:
    """The edges that some answers to `causes` and `effects` make, with their own answers."""
    edges: dict[tuple[str, str, str], Edge] = {}

    def add(phrase: str, answers: Iterable[Answer], question: str) -> None:
        for answer in answers:
            cause, effect = _ends(question, phrase, answer.phrase)
            edge = Edge(
                cause, effect, answer.count, answer.documents, "text", answer.stated, answer.implied
            )
            edges.setdefault((cause, effect, edge.source), edge)
            add(answer.phrase, answer.answers, question)

    for found in questions:
        add(found.phrase, found.answers, found.question)
        for pair in found.imported:
            cause, effect = _ends(found.question, found.phrase, pair.phrase)
            edge = Edge(cause, effect, pair.count, None, pair.source, None, None)
            edges[cause, effect, pair.source] = edge
    return list(edges.values())


def _ends(question: str, asked: str, answer: str) -> tuple[str, str]:
    """The cause, and then the effect."""
    return (answer, asked) if question == "causes" else (asked, answer)


def write_table(file: TextIO, edges: Iterable[Edge]) -> None:
    rows = Edges(edges).rows()
    write_csv(file, rows.columns, rows.values)


def write_graphml(file: TextIO, edges: Iterable[Edge]) -> None:
    def text(value: object) -> str:
        return escape(printable(str(value)))

    def data(**values: object) -> str:
        given = ((key, value) for key, value in values.items() if value is not None)
        return "".join(f'<data key="{key}">{text(value)}</data>' for key, value in given)

    ids: dict[str, str] = {}  # GraphML allows no spaces in an id
    file.write(_GRAPHML_OPENING)
    for edge, new_nodes in _with_new_nodes(edges):
        for node in new_nodes:
            ids[node] = f"n{len(ids)}"
            file.write(f'    <node id="{ids[node]}">{data(label=node)}</node>\n')
        ends = f'source="{ids[edge.cause]}" target="{ids[edge.effect]}"'
        figures = data(
            weight=edge.count, count=edge.count, documents=edge.documents, source=edge.source
        ) + data(stated=edge.stated, implied=edge.implied)
        file.write(f"    <edge {ends}>{figures}</edge>\n")
    file.write("  </graph>\n</graphml>\n")


def write_dot(file: TextIO, edges: Iterable[Edge]) -> None:
    def quoted(value: str) -> str:
        return f'"{printable(value).translate(_DOT_ESCAPES)}"'

    file.write(_DOT_OPENING)
    for edge, new_nodes in _with_new_nodes(edges):
        for node in new_nodes:
            file.write(f"  {quoted(node)} [label={quoted(node)}];\n")
        width = 1 + math.log10(max(edge.count, 1))
        look = f"label={edge.count}, penwidth={width:.1f}, source={quoted(edge.source)}"
        kinds = f", stated={edge.stated}, implied={edge.implied}"
        origin = kinds if edge.source == "text" else ", style=dashed"
        file.write(f"  {quoted(edge.cause)} -> {quoted(edge.effect)} [{look}{origin}];\n")
    file.write("}\n")


def _with_new_nodes(edges: Iterable[Edge]) -> Iterator[tuple[Edge, list[str]]]:
    """Each edge, with those of its ends that no earlier edge had."""
    seen: set[str] = set()
    for edge in edges:
        new_nodes = sorted({edge.cause, edge.effect} - seen)
        seen.update(new_nodes)
        yield edge, new_nodes


WRITERS: dict[str, Callable[[TextIO, Iterable[Edge]], None]] = {
    "csv": write_table,
    "graphml": write_graphml,
    "dot": write_dot,
}
