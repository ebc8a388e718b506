"""What each rhythm feature is about, in a producer's words."""

from modeling.features.aspects import Aspect
from modeling.features.rhythm import PROFILE_STEPS

# The paper's "treble", 220 to 1,760 Hz, is what a producer calls the mids.
RANGES = {"b": "bass", "t": "mids", "h": "highs"}
# The fastest of each, in beats a minute.
PACES = {"bars and phrases": 60, "beats and words": 180, "syllables and quick notes": 500}


def rhythm_aspect(name: str) -> Aspect:
    match name.split("."):
        case ["tempo", "primary"]:
            return Aspect("Tempo", "a faster pulse", "a slower pulse", theme="tempo")
        case ["tempo", _]:
            return Aspect("Second tempo", theme="tempo")
        case ["tg_lin", bpm]:
            return _pace_aspect(int(bpm.removeprefix("bpm_")))
        case ["tgr", band, "ratio_1_1"]:
            where = RANGES[band]
            more, less = (f"a {how} beat in the {where}" for how in ("steadier", "looser"))
            return Aspect(f"Steadiness of the beat in the {where}", more, less, theme="regularity")
        case ["tgr", band, _]:
            return Aspect(f"Grouping of beats in the {RANGES[band]}", theme="groove")
        case ["bpdist", band, step]:
            return _accent_aspect(RANGES[band], int(step.removeprefix("step_")))
        case _:
            return Aspect("Rhythmic pattern, whatever the tempo", theme="groove")


def _pace_aspect(bpm: int) -> Aspect:
    what = next(name for name, fastest in PACES.items() if bpm <= fastest)
    # More at one rate is less at the next, so the sign says nothing about the whole range.
    return Aspect(f"Timing of {what}", theme="timing")


def _accent_aspect(where: str, step: int) -> Aspect:
    near_beat = min(step, PROFILE_STEPS - step) <= PROFILE_STEPS / 12
    when = "on the beat" if near_beat else "between beats"
    more, less = (f"{how} attacks {when} in the {where}" for how in ("sharper", "softer"))
    return Aspect(f"Attacks {when} in the {where}", more, less, theme=f"attacks {when}")
