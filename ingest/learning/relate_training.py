"""`train relate`: fits every relation model to labelled pairs, and stores them in a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whybase.database.connection import open_as_stored
from whybase.database.opening import reading
from whybase.database.store import Store
from whybase.database.weights import Model
from whybase.errors import WhybaseError
from whybase.ingest.learning import self_labelled, taught
from whybase.ingest.learning.datasets.labelled_pairs import Example, Problem
from whybase.ingest.learning.datasets.relation_files import TRAINING_SECTIONS, Paths, read_relations
from whybase.ingest.learning.fitting import Fit, fit
from whybase.ingest.learning.opening import one_state
from whybase.ingest.learning.pair_table import PairTable
from whybase.ingest.learning.recipes import RECIPES, Recipe
from whybase.ingest.storage.model_rows import save_model
from whybase.ingest.storage.workspace import workspace
from whybase.relations.classifier import TASK
from whybase.relations.feature_groups import (
    CUES,
    MARKER_GROUPS,
    group_of,
    lexicon_checksum,
    marker_table_checksum,
)
from whybase.relations.markers import RELATIONS


@dataclass(frozen=True)
class RelateTraining:
    n: int
    relations: dict[str, int]
    models: list[str]
    corpus_pairs: int  # labelled by the corpus itself or by `neural`, for `default`
    lexicons: dict[str, str]  # by feature family
    left_out: list[Problem]
    notes: list[str]


def train_relate(
    path: str | Path,
    data: Paths,
    *,
    corpus: str | Path | None = None,
    teach: int = 0,
    all_sections: bool = False,
) -> RelateTraining:
    """Replace the relation models of the file at `path`.

    `default` also learns from the file's sentences or, since a packed file has few or none, from
    those of the knowledge base `corpus`. It takes those with a written marker or, with `teach`,
    that many others as `neural` scores them.
    """
    path = Path(path)
    if teach and teach < taught.MIN_PAIRS:
        raise WhybaseError(f"--teach needs at least {taught.MIN_PAIRS:,} pairs to be of use.")
    open_as_stored(path).close()
    if corpus:
        with reading(Path(corpus), rederive=False) as texts:
            texts.require("sentences", "Learning from a corpus")
    labelled = read_relations(data, None if all_sections else TRAINING_SECTIONS)
    examples = labelled.examples
    _require_two_relations(examples)
    # Other writers are kept out throughout, but readers only while the weights are saved.
    with workspace(path) as space:
        with reading(path) as store, one_state(store), one_state(corpus or store) as texts:
            groups = {group for recipe in RECIPES.values() for group in recipe.groups}
            table = PairTable(store, examples, groups)
            auxiliary = (
                taught.fit_taught(store, texts, teach)
                if teach
                else self_labelled.fit_self_labelled(store, texts)
            )
        fits = {
            name: fit(recipe, examples, table.rows, auxiliary) for name, recipe in RECIPES.items()
        }
        with space.transaction(brief=True) as store:
            for name, fitted in fits.items():
                model = _describe(store, RECIPES[name], fitted, table, examples)
                save_model(store, model, fitted.weights)

    counts = Counter(example.relation for example in examples)
    notes = [*labelled.notes(), *_shortcomings(counts, table, path)]
    if (corpus or teach) and not auxiliary:
        fewest = taught.MIN_PAIRS if teach else self_labelled.MIN_PAIRS
        notes.append(
            f"Nothing was learnt from {Path(corpus or path).name}, which has under {fewest:,} "
            "pairs of adjacent sentences. Name a larger file."
        )
    return RelateTraining(
        n=len(examples),
        relations={relation: counts[relation] for relation in RELATIONS},
        models=list(fits),
        corpus_pairs=auxiliary.pairs if auxiliary else 0,
        lexicons=table.lexicons,
        left_out=labelled.problems,
        notes=notes,
    )


def _shortcomings(counts: Counter[str], table: PairTable, path: Path) -> Iterator[str]:
    if absent := [relation for relation in RELATIONS if not counts[relation]]:
        yield f"The data has no {' or '.join(absent)}, which no model will now answer."
    cosines = [name for name in table.rows[0] if group_of(name) in MARKER_GROUPS]
    if not any(row[name] for row in table.rows for name in cosines):
        yield (
            f"{path.name} has none of the data's word pairs around a marker, so the models learnt "
            "nothing from markers. Add text with `whybase build`, and train again."
        )
    if table.missing:
        yield (
            f"The model best goes without {' and '.join(table.missing)}, for lack of a lexicon. "
            "To add one, see: whybase lexicon --help"
        )


def _require_two_relations(examples: Sequence[Example]) -> None:
    if len({example.relation for example in examples}) < 2:
        raise WhybaseError(
            f"Every usable pair is {examples[0].relation}. Training needs at least two relations."
        )


def _describe(
    store: Store, recipe: Recipe, fitted: Fit, table: PairTable, examples: Sequence[Example]
) -> Model:
    groups = [group for group in recipe.groups if group in table.groups]
    lexicons = {group: name for group, name in table.lexicons.items() if group in groups}
    settings = {
        "groups": groups,
        "binary": fitted.binary,
        "means": fitted.means,
        "lexicons": lexicons,
        "lexicon_checksums": {name: lexicon_checksum(store, name) for name in lexicons.values()},
        "marker_table": marker_table_checksum(store),
        "markers_optional": CUES in groups,
        "examples": len(examples),
    }
    return Model(TASK, recipe.name, ("markers",), settings)
