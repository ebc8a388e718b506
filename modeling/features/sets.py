"""The feature sets, by name. Each loads on first use, so the web process can list them."""

from pkgutil import resolve_name

from adjury.errors import InputError
from modeling.features import annotations
lazy from modeling.features.feature_set import FeatureSet

FEATURE_SETS = {
    "plain": "plain:PLAIN",
    "timbre": "acoustic:TIMBRE",
    "acoustic": "acoustic:ACOUSTIC",
    "empathy-mfcc": "empathy:MFCC",
    "empathy-rgb": "empathy:RGB",
    "empathy-hybrid": "empathy:HYBRID",
    "music": "music:MUSIC",
    "embedding": "embedding:EMBEDDING",
    "speech": "speech.script:SPEECH",
    "video": "video.whole:VIDEO",
    "video-classic": "video.classic:CLASSIC",
    **annotations.SETS,
}
# These are stored like the others, but are nothing to test or to choose.
SPECTROGRAM = "spectrogram"
_STORED = FEATURE_SETS | {
    SPECTROGRAM: "constant_q:SPECTROGRAM",
    "fingerprint": "fingerprint:FINGERPRINT",
    "signature": "signature:SIGNATURE",
}


def check_set_name(name: str) -> str:
    if name not in FEATURE_SETS:
        raise InputError(
            f"There is no feature set “{name}”. Choose from: {', '.join(FEATURE_SETS)}."
        )
    return name


def feature_set(name: str) -> FeatureSet:
    """One that a user named."""
    return stored_set(check_set_name(name))


def stored_set(name: str) -> FeatureSet:
    return resolve_name(f"modeling.features.{_STORED[name]}")
