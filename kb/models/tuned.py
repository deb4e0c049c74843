"""Joins a pretrained encoder with the changes that we trained, and caches the result.

A file of changes is a NumPy archive. `layers` lists the pretrained layers that are kept; in a
pruned model, so do each layer's `heads` and `neurons`. Every other array is added to the pretrained
one of its name, if there is one. A large one is stored as whole numbers, to be multiplied by
`NAME.step`. A change of low rank is stored as its two factors, `NAME.up` and `NAME.down`.
"""

import hashlib
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from whybase.database.user_folder import cached_path
from whybase.english.tokens import fold
from whybase.errors import WhybaseError
from whybase.models import encoder
from whybase.models.graph import Weights
from whybase.models.pretrained import TOKENIZER_FILE, Pretrained, obtain

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WORDS_FILE = "words.npy"
STEP_SUFFIX, UP_SUFFIX, DOWN_SUFFIX = ".step", ".up", ".down"

_SPACE_IN_PUNCTUATION = re.compile(r" (?=[.,;:?!%)\]])|(?<=[(\[]) ")
_QUOTES = str.maketrans("“”", '""')

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class TunedModel:
    base: Pretrained
    read_base: Callable[[Path, Sequence[int]], dict[str, np.ndarray]]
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
        return cached_path(f"{self.changes.stem}-{self.version}", self._join)

    def load(self, open_folder: Callable[[Path], Loaded]) -> Loaded:
        """What `open_folder` makes of the joined folder. One that fails to open is cleared."""
        folder = self.joined()
        try:
            return open_folder(folder)
        except Exception as error:  # ONNX Runtime's and tokenizers' errors share no other base
            shutil.rmtree(folder, ignore_errors=True)
            raise WhybaseError(
                f"The model's cache in {folder} did not load ({error}). "
                "It has been cleared: run the command again."
            ) from error

    def weights(self, base_folder: Path) -> dict[str, np.ndarray]:
        with np.load(self.changes, allow_pickle=False) as archive:
            stored = dict(archive)
        weights = self.read_base(base_folder, stored["layers"])
        if any(name.endswith(".heads") for name in stored):
            weights = encoder.pruned(weights, stored)
        for name, change in _changes(stored):
            weights[name] = (weights.get(name, 0) + change).astype(np.float32)
        return weights

    def _join(self, folder: Path) -> None:
        base_folder = obtain(self.base)
        weights = self.weights(base_folder)
        folder.mkdir()
        self.write_graphs(weights, folder)
        np.save(folder / WORDS_FILE, weights["words"].astype(np.float16))
        shutil.copyfile(base_folder / TOKENIZER_FILE, folder / TOKENIZER_FILE)


def _changes(stored: Weights) -> Iterator[tuple[str, np.ndarray]]:
    def scaled(name: str) -> np.ndarray:
        return stored[name] * stored.get(name + STEP_SUFFIX, np.float32(1))

    for name in stored:
        if name.endswith(UP_SUFFIX):
            whole = name.removesuffix(UP_SUFFIX)
            # In double precision, so that every machine's BLAS rounds to the same graph.
            yield whole, scaled(name).astype(np.float64) @ scaled(whole + DOWN_SUFFIX)
        elif not name.endswith((STEP_SUFFIX, DOWN_SUFFIX, "layers", ".heads", ".neurons")):
            yield name, scaled(name)


def open_words(folder: Path) -> np.ndarray:
    """The word table, mapped from its file."""
    return np.asarray(np.load(folder / WORDS_FILE, mmap_mode="r"))


def open_tokenizer(folder: Path) -> "Tokenizer":
    """The model's tokenizer, blind to letter case: many reports are written in capitals."""
    from tokenizers import Tokenizer, normalizers

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    published = tokenizer.normalizer or normalizers.NFKC()
    tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase(), published])
    tokenizer.encode_special_tokens = True  # "[SEP]" in a report is text
    return tokenizer


def tidied(text: str) -> str:
    """A sentence without what differs from typist to typist: spacing, quotes and a final stop."""
    # A byte that was not UTF-8 arrives as a lone surrogate, which a tokenizer refuses.
    valid = text.encode(errors="ignore").decode()
    spaced = " ".join(fold(valid).translate(_QUOTES).split())
    return _SPACE_IN_PUNCTUATION.sub("", spaced).rstrip(".,; ")
