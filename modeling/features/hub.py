"""Pretrained models, fetched from the Hugging Face Hub on first use and loaded once."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, wraps

lazy import huggingface_hub.constants
lazy import transformers

from adjury.errors import InputError
from modeling.extras import require_deep

DAY = 24 * 3600

_loading = threading.RLock()


def model_folder(repository: str, files: Sequence[str], *, what: str, megabytes: int) -> str:
    """Quick once it is downloaded, unlike loading it. `what` needs it, and starts a sentence."""
    require_deep(what)
    # Mirrors ask for a wait of decades, on which the hub's client overflows.
    constants = huggingface_hub.constants
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, DAY)
    cached = all(huggingface_hub.try_to_load_from_cache(repository, file) for file in files)
    try:
        return huggingface_hub.snapshot_download(
            repository, allow_patterns=list(files), local_files_only=cached
        )
    except OSError as error:
        raise InputError(
            f"{what} needs {repository} ({megabytes} MB) from the Hugging Face Hub, which could "
            f"not be reached ({type(error).__name__})."
        ) from error


def loaded_once[Model](load: Callable[[], Model]) -> Callable[[], Model]:
    """Files are read in threads, and transformers cannot load in two at once."""

    @cache
    def quietly() -> Model:
        transformers.logging.disable_progress_bar()
        transformers.logging.set_verbosity_error()
        return load()

    @wraps(load)
    def model() -> Model:
        with _loading:
            return quietly()

    return model
