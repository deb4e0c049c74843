"""Joins a pretrained encoder with the changes that we trained, and caches the result.

A file of changes is a NumPy archive. `layers` lists the pretrained layers that are kept; in a
pruned model, so do each layer's `heads` and `neurons`. Every other array is added to the pretrained
one of its name, if there is one. A large one is stored as whole numbers, to be multiplied by
`NAME.step`.
"""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from whybase.database.user_folder import cached
from whybase.models import deberta
from whybase.models.graph import Weights
from whybase.models.pretrained import TOKENIZER_FILE, Pretrained, obtain

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WORDS_FILE = "words.npy"
STEP_SUFFIX = ".step"


@dataclass(frozen=True)
class TunedModel:
    base: Pretrained
    changes: Path
    write_graphs: Callable[[Weights, Path], None]
    graph_version: int  # raise it when `write_graphs` would write something else

    @cached_property
    def version(self) -> str:
        """Changes whenever the model's results might."""
        digest = hashlib.sha256(f"{self.base.revision} {self.graph_version}".encode())
        digest.update(self.changes.read_bytes())
        return digest.hexdigest()[:12]

    def joined(self) -> Path:
        """The folder with the graphs, the word table and the tokenizer, made on first use."""
        return cached(f"{self.changes.stem}-{self.version}", self._join)

    def weights(self, base_folder: Path) -> dict[str, np.ndarray]:
        with np.load(self.changes, allow_pickle=False) as archive:
            changes = dict(archive)
        weights = deberta.pretrained_weights(base_folder, changes["layers"])
        if any(name.endswith(".heads") for name in changes):
            weights = deberta.pruned(weights, changes)
        for name, change in changes.items():
            if not name.endswith((STEP_SUFFIX, "layers", ".heads", ".neurons")):
                scaled = change * changes.get(name + STEP_SUFFIX, np.float32(1))
                weights[name] = (weights.get(name, 0) + scaled).astype(np.float32)
        return weights

    def _join(self, folder: Path) -> None:
        base_folder = obtain(self.base)
        weights = self.weights(base_folder)
        folder.mkdir()
        self.write_graphs(weights, folder)
        np.save(folder / WORDS_FILE, weights["words"].astype(np.float16))
        shutil.copyfile(base_folder / TOKENIZER_FILE, folder / TOKENIZER_FILE)


def open_tokenizer(folder: Path) -> "Tokenizer":
    """The model's tokenizer, blind to letter case: many reports are written in capitals."""
    from tokenizers import Tokenizer, normalizers

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase(), tokenizer.normalizer])
    tokenizer.encode_special_tokens = True  # "[SEP]" in a report is text
    return tokenizer
