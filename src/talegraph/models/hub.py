"""Where a model that is not shipped comes from: a folder the user names, the hub's cache, or the hub."""

import logging
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from talegraph.errors import MissingPartError

# Results can be repeated only if a model never changes under its name.
REVISIONS = {
    "Xenova/all-MiniLM-L6-v2": "751bff37182d3f1213fa05d7196b954e230abad9",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
}
PATIENCE = 4  # seconds for the hub's first answer

_SWITCHES = ("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_XET")  # Xet keeps logs and a cache of its own
_client_in_use = threading.Lock()


def model_folder(repository: str, files: Sequence[str], variable: str) -> Path:
    """`variable` is the environment variable that can name a folder."""
    if named := os.environ.get(variable):
        return Path(named)
    return cached_copy(repository, files) or _download(repository, files, variable)


def cached_copy(repository: str, files: Sequence[str]) -> Path | None:
    """Look in the hub's cache by its documented layout, since importing its client takes 0.3 s."""
    from huggingface_hub.constants import HF_HUB_CACHE

    folder = Path(
        HF_HUB_CACHE, f"models--{repository.replace('/', '--')}", "snapshots", REVISIONS[repository]
    )
    return folder if all((folder / name).is_file() for name in files) else None


def _download(repository: str, files: Sequence[str], variable: str) -> Path:
    revision = REVISIONS[repository]
    try:
        with _discreet_client():
            from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

            # A download retries for half a minute, so first ask once whether the hub is there.
            get_hf_file_metadata(hf_hub_url(repository, files[0], revision=revision), timeout=PATIENCE)
            paths = [hf_hub_download(repository, name, revision=revision) for name in files]
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        raise MissingPartError(
            f"the model {repository} is not on this machine and could not be downloaded: connect to the "
            f"internet, or copy its {' and '.join(files)} to a folder and set {variable} to it"
        ) from error
    return Path(paths[0]).parents[files[0].count("/")]


@contextmanager
def _discreet_client() -> Iterator[None]:
    """Left to itself, the client fetches and saves a list of programs, and reports which of them runs it.

    Its settings are put back afterwards, for a caller who uses it too.
    """
    from huggingface_hub import constants
    from huggingface_hub.utils import logging as client_logging

    with _client_in_use:
        switches = {name: getattr(constants, name) for name in _SWITCHES}
        verbosity = client_logging.get_verbosity()
        vars(constants).update(dict.fromkeys(_SWITCHES, True))
        client_logging.set_verbosity(logging.CRITICAL)
        try:
            yield
        finally:
            vars(constants).update(switches)
            client_logging.set_verbosity(verbosity)
