"""`models`: lists the pretrained models, and fetches one ahead of time."""

from dataclasses import dataclass

from whybase.errors import WhybaseError
from whybase.models import pretrained


@dataclass(frozen=True)
class PretrainedModel:
    name: str
    repository: str  # on huggingface.co
    revision: str
    bytes: int
    licence: str
    used_for: str
    folder: str | None  # None until it is fetched


def list_models() -> list[PretrainedModel]:
    """The pretrained models that whybase can use. This asks no server."""
    return [_describe(model) for model in pretrained.PRETRAINED.values()]


def fetch_model(name: str) -> PretrainedModel:
    """Download a model, unless a sound copy is here: into WHYBASE_MODELS, if that is set."""
    for model in pretrained.PRETRAINED.values():
        if name.lower() in (model.name.lower(), model.repository.lower()):
            pretrained.fetch(model)
            return _describe(model)
    raise WhybaseError(f"There is no model {name}. Pick from: {', '.join(pretrained.PRETRAINED)}.")


def _describe(model: pretrained.Pretrained) -> PretrainedModel:
    folder = pretrained.find(model)
    return PretrainedModel(
        model.name,
        model.repository,
        model.revision,
        model.size_bytes,
        model.licence,
        model.used_for,
        str(folder) if folder else None,
    )
