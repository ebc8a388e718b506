"""Videos whose shots, motion and words are known."""

from fractions import Fraction

import av
import cv2
import numpy as np

from tests.support.sounds import RATE, _sound_packets

FPS, WIDTH, HEIGHT = 25, 256, 144


def scene(seed, frames, speed=0):
    """A coloured texture, panned by `speed` pixels a frame: one number, or one for each."""
    random = np.random.default_rng(seed)
    offsets = np.cumsum(np.broadcast_to(speed, frames))
    size = (WIDTH + int(offsets[-1]), HEIGHT)
    layers = (random.normal(0, 30, (size[1] // grain, size[0] // grain, 3)) for grain in (6, 36))
    texture = sum(cv2.resize(each, size, interpolation=cv2.INTER_CUBIC) for each in layers)
    texture = (texture + random.uniform(90, 160, 3)).clip(0, 255).astype(np.uint8)
    return [texture[:, at : at + WIDTH] for at in offsets]


def blank(frames, colour=0):
    return [np.full((HEIGHT, WIDTH, 3), colour, np.uint8)] * frames


def dissolve(outgoing, incoming):
    shares = np.linspace(0, 1, len(outgoing) + 2)[1:-1]
    return [
        cv2.addWeighted(old, 1 - share, new, share, 0)
        for old, new, share in zip(outgoing, incoming, shares, strict=True)
    ]


def title(words, frames):
    card = np.full((270, 480, 3), 255, np.uint8)
    return [cv2.putText(card, words, (20, 150), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)] * frames


def write_frames(path, frames, sound=None, *, times=None, turned=0, crf=18):
    """RGB frames, at FPS or at `times`. A `turned` one is stored on its side, as phones do."""
    times = np.arange(len(frames)) / FPS if times is None else times
    frames = [np.ascontiguousarray(np.rot90(frame, -turned // 90)) for frame in frames]
    height, width = frames[0].shape[:2]
    path.parent.mkdir(parents=True, exist_ok=True)
    with av.open(str(path), "w") as output:
        options = {"preset": "ultrafast", "crf": str(crf)}
        stream = output.add_stream("libx264", FPS, options, width=width, height=height)
        stream.cctx.time_base = Fraction(1, 1000)
        if turned:
            stream.set_display_rotation(turned)
        packets = [] if sound is None else _sound_packets(output, sound, RATE, "aac")
        for picture, time in zip(frames, times, strict=True):
            frame = av.VideoFrame.from_ndarray(picture, "rgb24")
            frame.pts, frame.time_base = round(1000 * time), Fraction(1, 1000)
            output.mux(stream.encode(frame))
        output.mux([*stream.encode(None), *packets])
    return path
