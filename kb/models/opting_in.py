"""Which model answers `choose` and `relate`. Only `neural` reaches outside the file."""

import os

from whybase.errors import WhybaseError
from whybase.models.pretrained import FOLDER_VARIABLE

DEFAULT, NEURAL = "default", "neural"
MODEL_VARIABLE = "WHYBASE_MODEL"


def asked_for(name: str | None) -> str:
    """The model that is named or, if none is, the one that the environment sets."""
    if name is not None:
        return name.lower() if name.lower() in (DEFAULT, NEURAL) else name
    setting = os.environ.get(MODEL_VARIABLE, "").strip()
    if setting.lower() not in ("", DEFAULT, NEURAL):
        raise WhybaseError(
            f'{MODEL_VARIABLE} is "{setting}". Set it to {NEURAL} or {DEFAULT}. '
            f"A folder of downloaded models goes in {FOLDER_VARIABLE}."
        )
    return setting.lower() or DEFAULT
