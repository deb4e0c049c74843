"""Trains the link reader's weights. README.md, beside this file, gives the commands."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from pathlib import Path

import click
import numpy as np

from recipe.public_text import texts as public_texts
from recipe.reader import examples, labelled, pruning
from recipe.reader.calibrating import calibration
from recipe.reader.distilling import Lesson, distilling_loss, lesson
from recipe.reader.gating import gate_weights
from recipe.reader.model import Model
from recipe.reader.training import fit, labelled_loss
from recipe.tuning import saving
from recipe.tuning.loop import begin
from whybase.english.sentences import split_sentences
from whybase.ingest.learning.datasets.link_passages import LabelledPassage
from whybase.ingest.links.reader import GATE_FILE, open_reader, tuned_model
from whybase.models import deberta, encoder
from whybase.models.graph import Weights
from whybase.models.pretrained import DEBERTA_XSMALL, obtain
from whybase.models.tuned import open_tokenizer

# The pretrained layers that are kept. Each of the twelve costs a twelfth of the time, and the last
# three add under 0.01 to F1.
LAYERS = np.arange(10)
# The most passages of the stressed sources, and of all sources, in a round with --stress.
STRESSED_PASSAGES, OTHERS_BESIDE_STRESS = 3_000, 2_000
# The share of the teacher's cost that the student keeps, round by round.
PRUNING_SHARES = (0.62, 0.45, 0.33, 0.25)
PASSAGES_A_ROUND, PASSAGES_TO_JUDGE_UNITS = 4_000, 600
# Passages without labels for the teacher to read, by file.
UNLABELLED = {
    "accidents/ntsb.jsonl.xz": 3_000,
    "accidents/osha-construction.xlsx": 1_000,
    "incidents/mine-injuries.jsonl.xz": 3_000,
    "incidents/cabin-reports.jsonl.xz": 1_000,
    "incidents/gas-transmission.xlsx": 1_000,
    "corpus/textbooks-00.jsonl.xz": 1_000,
    "corpus/simplewiki-01.jsonl.xz": 1_000,
    "corpus/wikipedia-00.jsonl.xz": 1_000,
}
MAX_UNLABELLED_WORDS = 160

FILE = click.Path(path_type=Path)
STRESS = click.option(
    "--stress", multiple=True, metavar="SOURCE", help="A short round: these, and a few others."
)


@click.group(help=__doc__)
@click.option("--threads", default=1, help="Cores to train on.")
def main(threads: int) -> None:
    begin(threads)


@main.command()
@click.argument("data", type=FILE)
@click.argument("out", type=FILE)
@click.option("--start", type=FILE, help="Go on from these weights.")
@click.option("--leave-out", multiple=True, metavar="SOURCE", help="Train without this source.")
@STRESS
@click.option("--epochs", default=2)
@click.option("--rate", default=2.4e-4)
def accurate(
    data: Path,
    out: Path,
    start: Path | None,
    leave_out: Sequence[str],
    stress: Sequence[str],
    epochs: int,
    rate: float,
) -> None:
    """Tune the pretrained encoder on the labelled passages."""
    base = obtain(DEBERTA_XSMALL)
    tokenizer, pretrained = open_tokenizer(base), deberta.pretrained_weights(base, LAYERS)
    training, held_out = (
        [passage for passage in part if passage.source not in leave_out]
        for part in labelled.training_and_calibration(data)
    )
    if stress:
        training = _stressed(training, stress)
    model = Model(tuned_model(start).weights(base) if start else pretrained)
    taught = [examples.labelled(passage, tokenizer) for passage in training]
    fit(model, taught, labelled_loss, epochs=epochs, rate=rate)
    _finish(out, saving.changes(model.arrays(), pretrained), held_out)


@main.command()
@click.argument("data", type=FILE)
@click.argument("teacher", type=FILE)
@click.argument("out", type=FILE)
@click.option("--epochs", default=1)
@click.option("--rate", default=3e-4)
def fast(data: Path, teacher: Path, out: Path, epochs: int, rate: float) -> None:
    """Prune the accurate reader step by step, teaching what is left to read as it does.

    This also writes the gate, beside OUT.
    """
    base = obtain(DEBERTA_XSMALL)
    training, held_out = labelled.training_and_calibration(data)
    texts = [*(passage.text for passage in training), *_unlabelled_texts(data, held_out)]
    lessons = _lessons(teacher, texts)

    model = Model(tuned_model(teacher).weights(base))
    units = pruning.all_units(model.arrays())
    whole_cost = pruning.cost(units)
    for share in PRUNING_SHARES:
        sample = random.sample(lessons, PASSAGES_TO_JUDGE_UNITS)
        kept = pruning.best_units(model, sample, share * whole_cost)
        units = {name: numbers[kept[name]] for name, numbers in units.items()}
        model = Model(encoder.pruned(model.arrays(), kept))
        print(share, [len(numbers) for numbers in units.values()], flush=True)
        if share != PRUNING_SHARES[-1]:
            sample = random.sample(lessons, PASSAGES_A_ROUND)
            fit(model, sample, distilling_loss, epochs=1, rate=rate * 0.6, dropout=False)
    fit(model, lessons, distilling_loss, epochs=epochs, rate=rate, dropout=False)

    saving.save(out.with_name(GATE_FILE), saving.rounded("gate", gate_weights(lessons), 0))
    _finish_pruned(out, model, units, held_out)


@main.command()
@click.argument("data", type=FILE)
@click.argument("teacher", type=FILE)
@click.argument("student", type=FILE)
@STRESS
@click.option("--rate", default=1.2e-4)
def follow(data: Path, teacher: Path, student: Path, stress: Sequence[str], rate: float) -> None:
    """Teach the fast reader, in place, what a short round taught the accurate one."""
    base = obtain(DEBERTA_XSMALL)
    training, held_out = labelled.training_and_calibration(data)
    lessons = _lessons(teacher, [passage.text for passage in _stressed(training, stress)])
    model = Model(tuned_model(student).weights(base))
    fit(model, lessons, distilling_loss, epochs=2, rate=rate, dropout=False)
    with np.load(student) as stored:
        units = {name: stored[name] for name in stored if name.endswith((".heads", ".neurons"))}
    _finish_pruned(student, model, units, held_out)


def _stressed(training: list[LabelledPassage], sources: Sequence[str]) -> list[LabelledPassage]:
    """The passages of these sources up to four times over, and up to twice as many others."""
    stressed = [passage for passage in training if passage.source in sources]
    repeated = list(islice(cycle(stressed), min(STRESSED_PASSAGES, 4 * len(stressed))))
    return repeated + random.sample(training, min(OTHERS_BESIDE_STRESS, 2 * len(repeated)))


def _lessons(teacher: Path, texts: Sequence[str]) -> list[Lesson]:
    reader = open_reader(tuned_model(teacher))
    learn = cache(lambda text: lesson(reader.network, examples.unlabelled(text, reader.tokenizer)))
    return list(map(learn, texts))


def _finish_pruned(
    out: Path, model: Model, units: dict[str, np.ndarray], held_out: Sequence[LabelledPassage]
) -> None:
    pretrained = encoder.pruned(deberta.pretrained_weights(obtain(DEBERTA_XSMALL), LAYERS), units)
    _finish(out, units | saving.changes(model.arrays(), pretrained), held_out)


def _finish(out: Path, arrays: Weights, held_out: Sequence[LabelledPassage]) -> None:
    """Save the weights with a calibration, fitted to the reader as it will run: rounded, int8."""
    arrays = {**arrays, "layers": LAYERS}
    saving.save(out, {**arrays, "calibration": np.zeros(3)})
    fitted = calibration(open_reader(tuned_model(out)), held_out)
    saving.save(out, {**arrays, "calibration": fitted})


def _unlabelled_texts(data: Path, held_out: Sequence[LabelledPassage]) -> Iterator[str]:
    """Runs of sentences that share none with a passage that is scored."""
    scored = [*held_out, *labelled.development(data)]
    taken = {sentence.lower() for each in scored for _, sentence in split_sentences(each.text)}
    for name, count in UNLABELLED.items():
        for text in random.choices(public_texts(data / name), k=count):
            sentences = [sentence for _, sentence in split_sentences(text[:20_000])]
            first = random.randint(0, max(len(sentences) - 3, 0))
            run = sentences[first : first + random.randint(2, 7)]
            words = sum(sentence.count(" ") + 1 for sentence in run)
            if 0 < words <= MAX_UNLABELLED_WORDS and taken.isdisjoint(map(str.lower, run)):
                yield " ".join(run)


if __name__ == "__main__":
    main()
