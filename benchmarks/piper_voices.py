"""Speak sentences with Piper, which is GPL and so runs in the peers' environment.

Reads JSON from stdin: a list of [text, voice, the WAV file to write].
"""

import json
import sys
import wave
from functools import cache
from pathlib import Path

import huggingface_hub.constants
from piper_tts import PiperVoice

# Mirrors ask for a wait of decades, on which the hub's client overflows.
huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT = 60


@cache
def load_voice(name: str) -> PiperVoice:
    path = f"en/{name.replace('-', '/')}/{name}.onnx"
    huggingface_hub.hf_hub_download("rhasspy/piper-voices", f"{path}.json")
    return PiperVoice.load(huggingface_hub.hf_hub_download("rhasspy/piper-voices", path))


if __name__ == "__main__":
    for text, voice, path in json.load(sys.stdin):
        unfinished = Path(path).with_suffix(".part")
        with wave.open(str(unfinished), "wb") as file:
            load_voice(voice).synthesize_wav(text, file)
        unfinished.rename(path)
