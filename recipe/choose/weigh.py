"""Fits the numbers of kb/choice/blend.py, and cross-validates them.

    python -m recipe.choose.weigh DATA OWN...

Balanced COPA dev and a tenth of e-CARE are asked of the starter. Each OWN names a knowledge base
and its questions, as own_subject.py makes them.
"""

from pathlib import Path

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

from recipe.choose.questions import e_care_part
from whybase import KnowledgeBase
from whybase.choice.blend import subject_share
from whybase.choice.choosing import Chooser
from whybase.choice.features import LANGUAGE_MODEL, MODELS
from whybase.choice.questions import Clauses
from whybase.ingest.learning.calibration import calibration_error
from whybase.ingest.learning.datasets.copa import LabelledQuestion, read_items
from whybase.ingest.learning.question_table import QuestionTable, tied_accuracy
from whybase.models.opting_in import DEFAULT

FOLDS = 10


@click.command(help=__doc__)
@click.argument("data", type=Path)
@click.argument("own", type=Path, nargs=-1, required=True)
def main(data: Path, own: tuple[Path, ...]) -> None:
    general = {
        "Balanced COPA dev": read_items(data / "choice/balanced-copa-dev.xml"),
        "e-CARE": e_care_part(data, "weighing"),
    }
    sets = {name: _rows(None, items) for name, items in general.items()}
    for stem in own:
        sets[stem.name] = _rows(stem.with_suffix(".db"), read_items(stem.with_suffix(".jsonl")))
    rows, folds = map(np.concatenate, zip(*sets.values(), strict=True))
    print("IN_GENERAL and ON_ITS_SUBJECT:", _fit(rows).reshape(2, 2).round(2).tolist())

    fits = np.array([_fit(rows[folds != fold]) for fold in range(FOLDS)])
    for name, (asked, fold_of) in sets.items():
        log_odds = (asked * fits[fold_of]).sum(axis=1)
        error = calibration_error(1 / (1 + np.exp(-abs(log_odds))), log_odds > 0, lowest=0.5)
        model, counts = (tied_accuracy(asked[:, part::2].sum(axis=1)) for part in range(2))
        print(
            f"{name}: language model {model:.1%}, counts {counts:.1%}, "
            f"both {tied_accuracy(log_odds):.1%}, calibration error {error:.3f}"
        )


def _rows(file: Path | None, items: list[LabelledQuestion]) -> tuple[np.ndarray, np.ndarray]:
    """What each of the four numbers multiplies in favour of the right answer, and the folds."""
    with KnowledgeBase.open(file) as kb, kb.snapshot():
        table = QuestionTable(kb.store, [items], [LANGUAGE_MODEL, *MODELS[DEFAULT]])
        shares = np.c_[[subject_share(kb.store, Clauses.of(kb.store, i.question)) for i in items]]
        stored = Chooser(kb.store, DEFAULT)
    if file:
        margins = table.matrix(list(stored.weights)) @ list(stored.weights.values())
        counts = margins * table.breadth * stored.slope
    else:  # the starter's stored weights have seen these questions
        counts = table.fit(MODELS[DEFAULT]).held_out_log_odds
    both = np.column_stack([table.differences[LANGUAGE_MODEL], counts])
    return np.hstack([both * (1 - shares), both * shares]), table.groups % FOLDS


def _fit(rows: np.ndarray) -> np.ndarray:
    labels = np.repeat([True, False], len(rows))
    return LogisticRegression(fit_intercept=False).fit(np.vstack([rows, -rows]), labels).coef_[0]


if __name__ == "__main__":
    main()
