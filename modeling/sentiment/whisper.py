"""The best transcript, by Whisper (Radford et al. 2022), run in 8 bits by CTranslate2."""

import math
import re
import tempfile
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
lazy import ctranslate2
lazy import huggingface_hub
lazy import tokenizers
lazy import transformers
lazy from filelock import FileLock

from modeling.features.hub import loaded_once, model_folder
from modeling.sentiment.activity import MARGIN, PER_SECOND, POSSIBLE, RATE, Piece
from modeling.sentiment.words import TOKEN, Word, as_text
from studies.media.parallel import THREADS

REPOSITORY = "openai/whisper-base"
FILES = [
    *("config.json", "generation_config.json", "preprocessor_config.json", "model.safetensors"),
    *("tokenizer.json", "tokenizer_config.json"),
]
ENGLISH = "en"
SPECTRA_PER_SECOND, STATES_PER_SECOND = 100, 50
# Whisper was trained on 30 s. It hears a short piece as well in half of that, for a quarter of
# the work, as long as some silence follows the speech.
FULL_WINDOW, SHORTEST_WINDOW, SILENCE = 30, 14, 4
MOST_TOKENS = 448
MOST_TOKENS_PER_SECOND = 8  # More than anyone says: the decoder is going round in a loop.
SURELY_FOREIGN = 0.8
LEAST_CONFIDENCE = 0.2  # Where half the words are less likely than this, they are invented.
# It learnt from subtitles, and with confidence puts their last line to music.
SIGN_OFF = re.compile(r"thank(s| you) for watching\W*", re.IGNORECASE)
LEAST_LEFT = 1.5  # seconds


class Whisper:
    def __init__(self, folder: str) -> None:
        self.spectrogram = transformers.WhisperFeatureExtractor.from_pretrained(folder)
        self.tokenizer = tokenizers.Tokenizer.from_file(f"{folder}/tokenizer.json")
        added = self.tokenizer.get_added_tokens_decoder()
        self.special = {token.content: number for number, token in added.items()}
        self.network = ctranslate2.models.Whisper(
            _converted(folder), inter_threads=THREADS, intra_threads=1
        )

    def transcribe(self, piece: Piece) -> tuple[list[Word], str]:
        """The words, and the code of their language. Any other is translated into English."""
        words, language = self._decode(piece)
        if not words:
            return words, language
        # Whisper may stop at the end of any sentence, and expects to be asked again from there.
        last = max((words[-1].end or 0) - piece.start, LEAST_LEFT)
        rest = piece.part(round(last * PER_SECOND), len(piece.voice))
        if rest.seconds_of_voice > LEAST_LEFT:
            words += self.transcribe(rest)[0]
        return words, language

    def _decode(self, piece: Piece, *, carefully: bool = False) -> tuple[list[Word], str]:
        window = np.clip(piece.duration + SILENCE, SHORTEST_WINDOW, FULL_WINDOW)
        states = self._encode(piece, FULL_WINDOW if carefully else math.ceil(window))
        language = self._language(states)
        task = "transcribe" if language == ENGLISH else "translate"
        # Asked for timestamps, it skips fewer passages. The alignment gives finer times.
        prompt = self._ids("startoftranscript", language, task)
        most = round(MOST_TOKENS_PER_SECOND * piece.duration) + 12
        [best] = self.network.generate(
            states,
            [prompt],
            beam_size=1,
            max_length=min(2 * most, MOST_TOKENS),  # Half is kept for a prompt.
            no_repeat_ngram_size=6 if carefully else 0,
        )
        [ids] = best.sequences_ids
        if len(ids) >= min(most, MOST_TOKENS // 2) and not carefully:
            return self._decode(piece, carefully=True)
        end_of_text, no_timestamps = self._ids("endoftext", "notimestamps")
        seconds = min(piece.duration, FULL_WINDOW)
        if ids and ids[-1] > no_timestamps:  # The alignment would stretch the text past its end.
            seconds = min(seconds, (ids[-1] - no_timestamps) / STATES_PER_SECOND + MARGIN)
        if not (ids := [each for each in ids if each < end_of_text]):
            return [], language
        [aligned] = self.network.align(states, prompt, [ids], int(seconds * SPECTRA_PER_SECOND))
        words = list(self._words(ids, aligned, piece))
        heard = words and np.median([word.confidence for word in words]) > LEAST_CONFIDENCE
        return words if heard and not SIGN_OFF.fullmatch(as_text(words)) else [], language

    def _encode(self, piece: Piece, seconds: int) -> ctranslate2.StorageView:
        mel = self.spectrogram(piece.wave, sampling_rate=RATE, max_length=seconds * RATE)
        features = np.ascontiguousarray(mel.input_features, np.float32)
        return self.network.encode(ctranslate2.StorageView.from_array(features))

    def _language(self, states: ctranslate2.StorageView) -> str:
        token, chance = self.network.detect_language(states)[0][0]
        return token.strip("<|>") if chance > SURELY_FOREIGN else ENGLISH

    def _ids(self, *names: str) -> list[int]:
        return [self.special[f"<|{name}|>"] for name in names]

    def _words(
        self, ids: Sequence[int], aligned: ctranslate2.models.WhisperAlignmentResult, piece: Piece
    ) -> Iterator[Word]:
        token_at, state_at = np.array(aligned.alignments).T
        firsts = np.searchsorted(token_at, range(len(ids) + 1)).clip(max=len(state_at) - 1)
        times = state_at[firsts] / STATES_PER_SECOND
        spellings = [self.tokenizer.decode([each]) for each in ids]
        starts = [at for at, each in enumerate(spellings) if not at or each.startswith(" ")]
        for first, end in pairwise([*starts, len(ids)]):
            text = self.tokenizer.decode(ids[first:end]).strip()
            # Punctuation takes up the pause after a word, and is always in doubt.
            said = [at for at in range(first, end) if re.search(r"[\w�]", spellings[at])]
            if said and TOKEN.search(text):
                start, stop = _voiced(piece, times[first], times[said[-1] + 1])
                confidence = np.prod([aligned.text_token_probs[at] for at in said])
                yield Word(text, round(start, 2), round(stop, 2), float(confidence))


def whisper_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="A transcript", megabytes=290)


@loaded_once
def whisper() -> Whisper:
    return Whisper(whisper_folder())


def _voiced(piece: Piece, start: float, end: float) -> tuple[float, float]:
    """A word's times in the whole sound, without the pause that the alignment put before it."""
    voice = piece.voice[int(start * PER_SECOND) : int((end - 0.1) * PER_SECOND)]
    if (quiet := np.flatnonzero(voice < POSSIBLE)).size and voice[-1] >= POSSIBLE:
        start += quiet[-1] / PER_SECOND
    return float(piece.start + start), float(piece.start + end)


def _converted(folder: str) -> str:
    """In CTranslate2's format, which is made once and kept beside the hub's downloads."""
    home = huggingface_hub.cached_assets_path("adjury", REPOSITORY, ctranslate2.__version__)
    converted = home / Path(folder).name
    with FileLock(home / "lock"):
        if not converted.exists():
            with tempfile.TemporaryDirectory(dir=home) as scratch:
                converter = ctranslate2.converters.TransformersConverter(folder)
                Path(converter.convert(f"{scratch}/model", quantization="int8")).rename(converted)
    return str(converted)
