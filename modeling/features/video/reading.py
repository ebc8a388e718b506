"""The text on screen, read by PaddleOCR's models, which come inside RapidOCR."""

import os
import threading
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from importlib.resources import files
from itertools import count

import numpy as np
lazy import rapidocr

MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
LEAST_CONFIDENCE = 0.8
SAME_LINE = 0.8  # the share of letters in common
SHORTEST_PART = 5  # letters, as shorter words turn up inside others
# OpenVINO keeps a megabyte or so for each width of line that it meets, until it is replaced.
PICTURES_A_READER = 150

# An OpenVINO request serves one picture at a time.
_reading = threading.Lock()
_pictures_read = count()


def read_screen(pictures: Iterable[np.ndarray]) -> list[str]:
    """Each line once, in order of appearance, however long it stays on screen."""
    lines: list[str] = []
    for picture in pictures:
        with _reading:
            found = _reader(next(_pictures_read) // PICTURES_A_READER)(picture)
        lines = merged(lines, getattr(found, "txts", None) or ())
    return lines


def merged(known: list[str], seen: Iterable[str]) -> list[str]:
    """A line that is still arriving, or is misread, gives way to its longest reading."""
    lines = list(known)
    for line in filter(_letters, map(str.strip, seen)):
        same = next((at for at, old in enumerate(known) if _is_same(old, line)), None)
        if same is None:
            lines.append(line)
        else:
            lines[same] = max(lines[same], line, key=len)
    return lines


def _is_same(one: str, other: str) -> bool:
    short, long = sorted([_letters(one), _letters(other)], key=len)
    is_part = len(short) >= SHORTEST_PART and short in long
    return is_part or SequenceMatcher(None, short, long).ratio() >= SAME_LINE


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, line.casefold()))


@lru_cache(1)
def _reader(_generation: int) -> rapidocr.RapidOCR:
    # Without this, importing OpenVINO reports to Google Analytics.
    os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"
    settings = {
        "Global.log_level": "error",
        "Global.text_score": LEAST_CONFIDENCE,
        "Global.use_cls": False,  # Text on screen is never upside down.
        "Det.limit_side_len": 480,  # Smaller pictures are enlarged to this short side.
        "Rec.rec_batch_num": 1,  # A batch is padded to its longest line.
    }
    for step, model in MODELS.items():
        settings[f"{step}.engine_type"] = rapidocr.EngineType.OPENVINO
        # Given no path, it would download a model.
        settings[f"{step}.model_path"] = str(files("rapidocr") / "models" / model)
    return rapidocr.RapidOCR(params=settings)
