from importlib.util import find_spec

from adjury.errors import InputError

MODULES = {
    "deep": ["safetensors", "torch", "transformers"],
    "video": ["cv2", "openvino", "rapidocr", "snowballstemmer", "timm"],
}


def has_deep() -> bool:
    return _has("deep")


def require_deep(what: str) -> None:
    _require("deep", what)


def require_video(what: str) -> None:
    _require("video", what)


def _has(extra: str) -> bool:
    return all(map(find_spec, MODULES[extra]))


def _require(extra: str, what: str) -> None:
    if not _has(extra):
        raise InputError(
            f"{what} needs the “{extra}” extra. In Adjury's folder, run: pip install '.[{extra}]'"
        )


def require_speech() -> None:
    if not (has_deep() and all(map(find_spec, ["ctranslate2", "jellyfish", "silero_vad"]))):
        raise InputError(
            "Speech needs the “speech” extra. In Adjury's folder, run: pip install '.[speech]'"
        )
