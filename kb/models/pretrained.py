"""The pretrained models that whybase builds on, and where their files come from."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from whybase.errors import WhybaseError

FOLDER_VARIABLE = "WHYBASE_MODELS"
WEIGHTS_FILE = "model.safetensors"
TOKENIZER_FILE = "tokenizer.json"


@dataclass(frozen=True)
class Pretrained:
    repository: str  # on huggingface.co
    revision: str
    sha256: dict[str, str]  # of each file that we need
    size_bytes: int
    licence: str
    used_for: str

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]


DEBERTA_XSMALL = Pretrained(
    repository="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    sha256={
        TOKENIZER_FILE: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
        WEIGHTS_FILE: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    },
    size_bytes=292_009_796,
    licence="Apache-2.0",
    used_for="reading links",
)
DEBERTA_BASE = Pretrained(
    repository="cross-encoder/nli-deberta-v3-base",
    revision="6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
    sha256={
        TOKENIZER_FILE: DEBERTA_XSMALL.sha256[TOKENIZER_FILE],
        WEIGHTS_FILE: "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
    },
    size_bytes=746_383_176,
    licence="Apache-2.0",
    used_for="choose --model neural",
)
ROBERTA_BASE = Pretrained(
    repository="FacebookAI/roberta-base",
    revision="e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    sha256={
        TOKENIZER_FILE: "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        WEIGHTS_FILE: "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    },
    size_bytes=500_173_917,
    licence="MIT",
    used_for="relate --model neural",
)
PRETRAINED = {model.name: model for model in [DEBERTA_XSMALL, DEBERTA_BASE, ROBERTA_BASE]}


def find(model: Pretrained) -> Path | None:
    """The folder on this machine that has the model's files, if any. It asks no server."""
    folder = _users_folder(model) or _hub_folder(model)
    return folder if folder and all((folder / name).is_file() for name in model.sha256) else None


def obtain(model: Pretrained) -> Path:
    """The folder of a checked copy. Where the user has named a folder, nothing is downloaded."""
    if folder := find(model):
        if damaged := _damaged(model, folder):
            raise WhybaseError(
                f"{folder / damaged[0]} is cut short, or is not from {model.repository} at "
                f"revision {model.revision[:7]}. Get it again: whybase models fetch {model.name}"
            )
        return folder
    if folder := _users_folder(model):
        raise WhybaseError(
            f"{FOLDER_VARIABLE} is set, but {folder} lacks {' or '.join(model.sha256)}. Run "
            f"`whybase models fetch {model.name}`, or copy it from a machine where you did."
        )
    return fetch(model)


def fetch(model: Pretrained) -> Path:
    """Download whichever of the model's files are missing or damaged, and return their folder."""
    folder = _users_folder(model) or _hub_folder(model)
    for name in _damaged(model, folder) if folder else model.sha256:
        folder = _download(model, name, again=bool(folder and (folder / name).exists())).parent
    if not folder or _damaged(model, folder):
        raise WhybaseError(
            f"What was downloaded for {model.repository} fails its checksum. "
            f"Try again: whybase models fetch {model.name}"
        )
    return folder


def _download(model: Pretrained, name: str, *, again: bool) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(
            hf_hub_download(
                model.repository,
                name,
                revision=model.revision,
                local_dir=_users_folder(model),
                force_download=again,
                token=False,
            )
        )
    except PermissionError as error:
        raise WhybaseError(
            f"{error.filename} cannot be written. Set {FOLDER_VARIABLE} to a folder that can, "
            f"and run: whybase models fetch {model.name}"
        ) from error
    except Exception as error:  # the HTTP library's own errors come through too
        raise WhybaseError(
            f"The model {model.name} ({model.size_bytes // 10**6} MB) could not be downloaded "
            f"from huggingface.co ({type(error).__name__}). On a machine with a network, set "
            f"{FOLDER_VARIABLE} to an empty folder and run `whybase models fetch {model.name}`. "
            f"Copy that folder here, and set {FOLDER_VARIABLE} to it."
        ) from error


def _users_folder(model: Pretrained) -> Path | None:
    folder = os.environ.get(FOLDER_VARIABLE)
    return Path(folder).expanduser() / model.name if folder else None


def _hub_folder(model: Pretrained) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(model.repository, TOKENIZER_FILE, revision=model.revision)
    return Path(path).parent if isinstance(path, str) else None


def _damaged(model: Pretrained, folder: Path) -> list[str]:
    return [name for name, digest in model.sha256.items() if _sha256(folder / name) != digest]


def _sha256(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
