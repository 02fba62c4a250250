"""Where a model that is not shipped comes from: a folder the user names, the hub's cache, or the hub."""

import os
from collections.abc import Sequence
from pathlib import Path

from talegraph.errors import MissingPartError


def model_folder(repository: str, files: Sequence[str], variable: str) -> Path:
    """`variable` is the environment variable that can name a folder."""
    if named := os.environ.get(variable):
        return Path(named)
    return cached_copy(repository, files) or _download(repository, files, variable)


def cached_copy(repository: str, files: Sequence[str]) -> Path | None:
    """Look in the hub's cache by its documented layout, since importing its client takes 0.3 s."""
    from huggingface_hub.constants import HF_HUB_CACHE

    snapshots = sorted(Path(HF_HUB_CACHE).glob(f"models--{repository.replace('/', '--')}/snapshots/*"))
    return next((folder for folder in snapshots if all((folder / name).is_file() for name in files)), None)


def _download(repository: str, files: Sequence[str], variable: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(repository, name) for name in files]
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        raise MissingPartError(
            f"the model {repository} is not on this machine and could not be downloaded: connect to the "
            f"internet, or copy its {' and '.join(files)} to a folder and set {variable} to it"
        ) from error
    return Path(paths[0].removesuffix(files[0]))
