"""Fits the SHARPNESS of kb/relations/network.py, on pairs that the network never saw.

Those are GDTB dev and the held-out part of GDTB train: the pairs of sentences, as users ask about.

python -m recipe.relate.calibrate DATA
"""

from pathlib import Path

import click
import numpy as np

from recipe.relate.pairs import held_out
from whybase.ingest.learning.calibration import best_scale
from whybase.ingest.learning.datasets.relation_files import read_relations
from whybase.relations.markers import RELATIONS
from whybase.relations.network import SHARPNESS, marker_chances, relation_scores


@click.command(help=__doc__)
@click.argument("data", type=Path)
def main(data: Path) -> None:
    leads = []
    examples = [*held_out(data), *read_relations([data / "discourse/gdtb-dev.rels"]).examples]
    for example in (each for each in examples if each.between_sentences):
        scores = relation_scores(marker_chances(example.first, example.second))
        leads.append([scores[example.relation] - scores[other] for other in RELATIONS])
    factor = best_scale(np.array(leads), np.ones(len(leads)), (0.1, 5))
    print(f"SHARPNESS = {SHARPNESS * factor:.2f}")


if __name__ == "__main__":
    main()
