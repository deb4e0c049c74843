"""Uses of each command for speed_commands.py to time, made from a file's own links."""

import csv
import json
import random
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from whybase import KnowledgeBase, ingest
from whybase.ingest.choice import evaluate_choose, train_choose
from whybase.ingest.relations import evaluate_relate, train_relate

QUESTIONS = 200
SQL = "SELECT word2, pmi FROM cooccurrences WHERE word1 = :word ORDER BY pmi DESC LIMIT 10"
NEW_REPORT = "The fuel pump failed because a seal had worn, and the engine stopped."
RELATIONS = ("Comparison", "Contingency", "Expansion", "Temporal")


class Call(NamedTuple):
    """One use of a command, as its arguments and as Python."""

    arguments: list[str]
    in_python: Callable[[KnowledgeBase], object] | None


class Job(NamedTuple):
    """One use of a command that writes, trains or scores."""

    arguments: list[str | Path]
    in_python: Callable[[], object]
    after: str | None = None  # the job whose change it undoes or uses


class Inputs(NamedTuple):
    """What one random link of the file offers to ask about."""

    cause: str
    effect: str
    word: str
    document: str
    sentences: list[str]  # three, from that of the link


def draw(kb: KnowledgeBase, seed: int) -> list[Inputs]:
    """Links are drawn alike, so a phrase comes up as often as the file uses it."""
    last = kb.store.value("SELECT max(id) FROM causal_claims")
    links = (random.Random(f"{seed} {n}").randint(1, last) for n in range(3 * QUESTIONS))
    query = """
        SELECT cause, effect, effect_head, name, sentence_id FROM causal_claims c
        JOIN sentences s ON s.id = sentence_id JOIN documents d ON d.id = document_id
        WHERE c.id = ? AND NOT cause_unknown"""
    nearby = "SELECT substr(text, 1, 200) FROM sentences WHERE id <= max(?, 3) ORDER BY id DESC"
    return [
        Inputs(*phrases, [text for (text,) in kb.store.rows(f"{nearby} LIMIT 3", [sentence])])
        for link in links
        for *phrases, sentence in kb.store.rows(query, [link])
    ][:QUESTIONS]


def questions(inputs: Inputs, where: str, by: str | None) -> dict[str, Call]:
    cause, effect, word, document, (premise, a, b) = inputs
    neural = ["--model", "neural"]
    calls = {
        "overview": Call(["overview"], lambda kb: kb.overview()),
        "causes": Call(["causes", "--", effect], lambda kb: kb.causes(effect)),
        "effects": Call(["effects", "--", cause], lambda kb: kb.effects(cause)),
        "before": Call(["before", "--", effect], lambda kb: kb.before(effect)),
        "after": Call(["after", "--", cause], lambda kb: kb.after(cause)),
        "ask": Call(["ask", f"what causes {effect}"], lambda kb: kb.ask(f"what causes {effect}")),
        "depth": Call(["causes", "--depth", "2", "--", word], lambda kb: kb.causes(word, depth=2)),
        "where": Call(
            ["causes", "--where", where, "--", word], lambda kb: kb.causes(word, where=where)
        ),
        "compare": Call(
            ["compare", "--where", where, "--", word], lambda kb: kb.compare(word, where=where)
        ),
        "sketch": Call(["sketch", "--", word], lambda kb: kb.sketch(word)),
        "path": Call(["path", "--", cause, effect], lambda kb: kb.paths(cause, effect)),
        "find": Call(["find", "--", effect], lambda kb: kb.find(effect)),
        "show": Call(["show", "--", document], lambda kb: kb.show(document)),
        "sql": Call(["sql", "-p", "word", word, SQL], lambda kb: kb.sql(SQL, {"word": word})),
        "info": Call(["info"], lambda kb: kb.info()),
        "tables": Call(["tables"], lambda kb: kb.tables()),
        "choose": Call(
            ["choose", "--cause", "--", premise, a, b], lambda kb: kb.choose(premise, a, b)
        ),
        "relate": Call(["relate", "--", a, premise], lambda kb: kb.relate(a, premise)),
        "choose-neural": Call(
            ["choose", "--cause", *neural, "--", premise, a, b],
            lambda kb: kb.choose(premise, a, b, model="neural"),
        ),
        "relate-neural": Call(
            ["relate", *neural, "--", a, premise], lambda kb: kb.relate(a, premise, "neural")
        ),
        "report": Call(["report", "-o", "-", "--", word], None),
        "export": Call(["export"], lambda kb: kb.edges()),
    }
    if by:
        calls["by"] = Call(["causes", "--by", by, "--", word], lambda kb: kb.causes(word, by=by))
    return calls


def write_data(folder: Path, drawn: list[Inputs]) -> None:
    """Write the files that `jobs` read. Their labels are made up: only the time matters."""
    (folder / "report.txt").write_text(NEW_REPORT)
    faults, pairs = [("cause", "effect")], [("first", "second", "label")]
    choices, passages = [], []
    for number, (inputs, other) in enumerate(pairwise(drawn)):
        latest, earlier, _ = inputs.sentences
        faults.append((inputs.cause, inputs.effect))
        pairs.append((earlier, latest, RELATIONS[number % len(RELATIONS)]))
        alternatives = [inputs.cause, other.cause][:: -1 if number % 2 else 1]
        choice = {"idx": number, "premise": inputs.effect, "question": "cause", "label": number % 2}
        choices.append(choice | dict(zip(("choice1", "choice2"), alternatives, strict=True)))
        passages.append({"text": f"{earlier} {latest}", "links": []})
    for name, rows in (("faults.csv", faults), ("pairs.csv", pairs)):
        with (folder / name).open("w", encoding="utf-8", newline="") as table:
            csv.writer(table).writerows(rows)
    for name, records in (("choices.jsonl", choices), ("passages.jsonl", passages)):
        (folder / name).write_text("\n".join(map(json.dumps, records)))


def jobs(file: Path, inputs: Inputs) -> dict[str, Job]:
    """In the order in which they run. The files of `write_data` lie beside `file`."""
    names = "out.db", "report.txt", "faults.csv", "choices.jsonl", "pairs.csv", "passages.jsonl"
    out, report, faults, choices, pairs, passages = map(file.with_name, names)
    cause, _, word, document, _ = inputs
    return {
        "upgrade": Job(["upgrade", file], partial(ingest.upgrade, file)),
        "build": Job(["build", file, report], partial(ingest.build, file, report)),
        "remove": Job(["remove", file, document], partial(ingest.remove, file, document)),
        "group": Job(["group", "mine", cause], partial(ingest.group, file, "mine", cause)),
        "ungroup": Job(["ungroup", "mine"], partial(ingest.ungroup, file, "mine"), "group"),
        "alias": Job(["alias", "zq", word], partial(ingest.alias, file, "zq", word)),
        "unalias": Job(["unalias", "zq"], partial(ingest.unalias, file, "zq"), "alias"),
        "merge": Job(["merge", out, file, file], partial(ingest.merge, out, [file, file])),
        "pack": Job(["pack", file, out], partial(ingest.pack, file, out)),
        "check": Job(["check", file], partial(ingest.check, file)),
        "lexicon": Job(
            ["lexicon", file, "pairs", faults],
            partial(ingest.import_lexicon, file, "pairs", faults),
        ),
        "train-choose": Job(["train", "choose", choices], partial(train_choose, file, choices)),
        "train-relate": Job(["train", "relate", pairs], partial(train_relate, file, pairs)),
        "evaluate-choose": Job(
            ["evaluate", "choose", choices], partial(evaluate_choose, file, choices)
        ),
        "evaluate-relate": Job(
            ["evaluate", "relate", pairs], partial(evaluate_relate, file, pairs), "train-relate"
        ),
        "evaluate-links": Job(
            ["evaluate", "links", passages], partial(ingest.evaluate_links, passages)
        ),
        "models": Job(["models"], ingest.list_models),
    }
