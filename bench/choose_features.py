"""What each feature of `default` adds, by grouped cross-validation.

    python bench/choose_features.py FILE DATA

DATA holds balanced-copa-dev.xml and e-care-train.jsonl. Every fifth e-CARE question is left out,
to be scored as unseen. The file is not changed.
"""

from pathlib import Path

import click

from whybase import KnowledgeBase
from whybase.choice.features import MODELS
from whybase.ingest.learning.datasets.copa import read_items
from whybase.ingest.learning.question_table import QuestionTable, tied_accuracy


@click.command(help=__doc__)
@click.argument("file", type=Path)
@click.argument("data", type=Path)
def main(file: Path, data: Path) -> None:
    copa, e_care = (read_items(data / n) for n in ("balanced-copa-dev.xml", "e-care-train.jsonl"))
    del e_care[4::5]  # every fifth
    features = MODELS["default"]
    with KnowledgeBase.open(file) as kb, kb.store.snapshot():
        table = QuestionTable(kb.store, [copa, e_care], features)

    def accuracies(names: list[str]) -> str:
        by_file = table.by_file(table.fit(names).held_out_log_odds)
        return " | ".join(f"{tied_accuracy(log_odds):.1%}" for log_odds in by_file)

    print("| feature | alone: COPA | alone: e-CARE | without it: COPA | without it: e-CARE |")
    print("|---|---|---|---|---|")
    for name in (name for name in features if table.differences[name].any()):
        print(
            f"| {name} | {accuracies([name])} | {accuracies([f for f in features if f != name])} |"
        )
    print(f"| all | {accuracies(list(features))} | | |")


if __name__ == "__main__":
    main()
