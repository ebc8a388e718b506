"""What each plain feature is, in a producer's words. Light enough for the web process."""

from dataclasses import dataclass

from modeling.features.aspects import Aspect

# Per cent of the time. Below it, what passes for a voice is a stray note or two.
LEAST_SPEECH = 10


@dataclass(frozen=True)
class Measure:
    label: str
    unit: str
    places: int  # decimals worth showing
    more: str  # This and `less` finish "The better ads have ...".
    less: str
    needs_voice: bool = False  # It means nothing in an ad without speech.


MEASURES = {
    "level.loudness": Measure("Loudness", "LUFS", 1, "a louder mix", "a quieter mix"),
    "level.range": Measure(
        "Range of loudness", "LU", 1, "more rise and fall in loudness", "a more even loudness"
    ),
    "level.peaks": Measure(
        "Peaks over the loudness", "dB", 1, "sharper peaks", "more compressed peaks"
    ),
    "level.loudest_moment": Measure(
        "Loudest moment", "LU over the whole", 1, "louder outbursts", "milder outbursts"
    ),
    "speech.share": Measure("Time with speech", "%", 0, "more talking", "less talking"),
    "speech.pace": Measure(
        "Speaking pace", "syllables a second", 1, "faster speech", "slower speech", True
    ),
    "speech.pauses": Measure("Pauses", "a minute", 0, "more pauses", "fewer pauses", True),
    "speech.pause_length": Measure(
        "Length of pauses", "seconds", 2, "longer pauses", "shorter pauses", True
    ),
    "pitch.height": Measure("Pitch of the voice", "Hz", 0, "a higher voice", "a lower voice", True),
    "pitch.variation": Measure(
        "Variation in pitch", "semitones", 1, "a more animated voice", "a more level voice", True
    ),
    "background.music": Measure(
        "Music under the voice",
        "dB",
        0,
        "louder music under the voice",
        "quieter music under the voice",
        True,
    ),
    "background.noise": Measure(
        "Noise floor", "dB", 0, "a noisier background", "a cleaner background"
    ),
    "tone.bass": Measure("Bass", "dB", 1, "more bass", "less bass"),
    "tone.presence": Measure("Presence", "dB", 1, "stronger upper mids", "weaker upper mids"),
    "tone.treble": Measure("Treble", "dB", 1, "more treble", "less treble"),
    "tone.unevenness": Measure(
        "Changes in tone", "dB", 1, "more change in bass and treble", "steadier bass and treble"
    ),
    "tone.width": Measure(
        "Stereo width", "%", 0, "a wider stereo image", "a narrower stereo image"
    ),
    "fault.clipping": Measure("Clipping", "% of the time", 1, "more clipping", "less clipping"),
}


def plain_aspect(name: str) -> Aspect:
    measure = MEASURES[name]
    return Aspect(measure.label, measure.more, measure.less)
