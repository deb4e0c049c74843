"""Rebuilds the three tables of Biran and McKeown (2013), and scores the four-way models.

    python bench/word_pairs.py full.db gdtb-train.rels gdtb-test.rels
    python bench/word_pairs.py full.db PDTB/data PDTB/data --mpqa FILE --affect FILE --lcs FILE

Of the PDTB, sections 2-20 train and 21-22 test. The knowledge base is only read.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from whybase import KnowledgeBase
from whybase.database.starter import starter_path
from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.ingest.learning.datasets.relation_files import (
    TEST_SECTIONS,
    TRAINING_SECTIONS,
    read_relations,
)
from whybase.ingest.learning.fitting import fit
from whybase.ingest.learning.pair_table import PairTable
from whybase.ingest.learning.recipes import RECIPES, Binary
from whybase.ingest.learning.relate_metrics import Scores, YesNo, compare, score
from whybase.ingest.learning.self_labelled import fit_self_labelled
from whybase.ingest.lexicons import import_lexicon
from whybase.relations.classifier import Prediction
from whybase.relations.cosines import WEIGHTINGS
from whybase.relations.families import FAMILIES
from whybase.relations.feature_groups import CUES, MARKER_GROUPS
from whybase.relations.markers import RELATIONS

# F1 on the PDTB in the order of RELATIONS, with pairs from Gigaword, from the paper's tables.
PUBLISHED = {
    "tfidf": (23, 44.03, 66.48, 19.54),
    "pmiidf": (24.38, 38.96, 62.22, 16),
    "tfidf_stop": (23.77, 44.33, 65.33, 16.98),
    "best": (25.4, 46.94, 75.87, 20.23),
    "wordnet": (20.07, 34.07, 52.96, 11.58),
    "verb_class": (14.24, 24.84, 49.6, 10.04),
    "mpn": (23.84, 38.58, 49.97, 13.16),
    "modality": (17.49, 28.92, 13.84, 10.72),
    "polarity": (16.46, 26.36, 65.15, 11.58),
    "affect": (18.62, 31.59, 59.8, 13.37),
    "similarity": (20.68, 34.5, 43.16, 12.1),
    "negation": (8.28, 22.47, 75.87, 11.1),
    "length": (20.75, 31.28, 65.72, 10.19),
}


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.argument("train_path", metavar="TRAIN", type=Path)
@click.argument("test_path", metavar="TEST", type=Path)
@click.option("--mpqa", type=Path, help="The paper's lexicon of polarities.")
@click.option("--affect", type=Path, help="The paper's Dictionary of Affect.")
@click.option("--lcs", type=Path, help="The paper's lexicon of verb classes.")
def main(file: Path, train_path: Path, test_path: Path, **lexicons: Path | None) -> None:
    train = read_relations(train_path, TRAINING_SECTIONS)
    test = read_relations(test_path, TEST_SECTIONS)
    print(*train.notes(), *test.notes(), sep="\n", file=sys.stderr)
    given = {kind: path for kind, path in lexicons.items() if path}
    report(test.examples, predict(file, given, train.examples, test.examples))


def predict(
    file: Path, lexicons: dict[str, Path], train: list[Example], test: list[Example]
) -> dict[str, list[Prediction]]:
    """Each model's answers, and those of each family alone."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(starter_path(), folder)
        for kind, path in lexicons.items():
            import_lexicon(copy, kind, path)
        with KnowledgeBase.open(copy) as kb:
            families = PairTable(kb.store, train + test, FAMILIES)
    print("Lexicons:", families.lexicons, file=sys.stderr)
    with KnowledgeBase.open(file) as kb:
        markers = PairTable(kb.store, train + test, [*MARKER_GROUPS, CUES])
        auxiliary = fit_self_labelled(kb.store, kb.store)
    rows = [a | b for a, b in zip(markers.rows, families.rows, strict=True)]
    predictions = {}
    for recipe in (*RECIPES.values(), *map(Binary.of, families.groups)):
        fitted = fit(recipe, train, rows[: len(train)], auxiliary)
        predictions[recipe.name] = [fitted.predict(row) for row in rows[len(train) :]]
    return predictions


def report(test: list[Example], predictions: dict[str, list[Prediction]]) -> None:
    scores = {name: score(test, answers) for name, answers in predictions.items()}
    baseline = ["always yes", *map(cell, scores["default"].always_yes.values()), ""]
    for title, names in {
        "Table 1: word pairs alone": WEIGHTINGS,
        "Table 2: the best system for each class": ["best"],
        "Table 3: each family alone": [name for name in FAMILIES if name in scores],
    }.items():
        rows = [
            [
                name,
                *map(cell, (scores[name].binary or {}).values()),
                ", ".join(f"{f1:.1f}" for f1 in PUBLISHED.get(name, ())),
            ]
            for name in names
        ]
        table(f"{title}. F1 (accuracy)", ["", *RELATIONS, "the paper's F1"], [baseline, *rows])

    apart = [place for place, example in enumerate(test) if example.between_sentences]
    for title, places in {"all pairs": range(len(test)), "between sentences": apart}.items():
        chosen = {name: [answers[i] for i in places] for name, answers in predictions.items()}
        four_way(f"Four-way, {title} ({len(places)})", [test[i] for i in places], chosen)


def four_way(title: str, test: list[Example], predictions: dict[str, list[Prediction]]) -> None:
    truth = [example.relation for example in test]
    said = {name: [answer.relation for answer in answers] for name, answers in predictions.items()}
    scores: dict[str, Scores] = {name: score(test, predictions[name]) for name in RECIPES}
    rule = scores["default"].first_word_rule
    rows = [["first-word rule", *percents(rule.macro_f1, rule.accuracy), *[""] * 6]]
    for name, result in scores.items():
        p_value = compare(truth, said["default"], said[name]).p_value
        figures = percents(result.macro_f1, result.accuracy, *result.f1.values())
        tested = "" if name == "default" else f"{p_value:.3f}"
        rows.append([name, *figures, f"{result.calibration_error:.3f}", tested])
    columns = ["", "macro F1", "accuracy", *RELATIONS, "calibration error", "p against default"]
    table(title, columns, rows)


def percents(*shares: float) -> list[str]:
    return [f"{100 * share:.1f}" for share in shares]


def cell(scores: YesNo) -> str:
    return "{} ({})".format(*percents(scores.f1, scores.accuracy))


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    try:
        main()
    except WhybaseError as error:
        sys.exit(str(error))
