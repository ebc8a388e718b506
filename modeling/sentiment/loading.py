"""What the speech models share: the extra that they need, and being loaded once."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from importlib.util import find_spec

lazy import transformers

from adjury.errors import InputError
from modeling.extras import has_deep

_loading = threading.RLock()


def require_speech() -> None:
    if not (has_deep() and all(map(find_spec, ["ctranslate2", "jellyfish", "silero_vad"]))):
        raise InputError(
            "Speech needs the “speech” extra. In Adjury's folder, run: pip install '.[speech]'"
        )


def loaded_once[Model](load: Callable[[], Model]) -> Callable[[], Model]:
    """Files are heard in threads, and transformers cannot load in two at once."""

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
