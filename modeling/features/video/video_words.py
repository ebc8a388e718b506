"""What each video feature means to a producer."""

from modeling.features.aspects import Aspect

THIRDS = ("opening", "middle", "closing")
BINS_A_THIRD = 10


def _amount(name: str, what: str, theme: str = "") -> Aspect:
    return Aspect(name, f"more {what}", f"less {what}", theme)


def _count(name: str, what: str, theme: str = "") -> Aspect:
    return Aspect(name, f"more {what}", f"fewer {what}", theme)


_CENTRE = Aspect("Brightness of the centre", "a brighter centre", "a darker centre", "brightness")
_TEXT = _amount("Text on screen", "text on screen", "text")
BY_FAMILY = {
    "whole_picture": Aspect("Brightness", "a brighter picture", "a darker picture", "brightness"),
    "middle_30": _CENTRE,
    "middle_60": _CENTRE,
    "duration": Aspect("Length", "a longer running time", "a shorter running time"),
    "shots": _count("Cutting", "cuts"),
    "motion": _amount("Motion", "motion"),
    "flow_entropy": Aspect("Evenness of motion", "steadier motion", "motion in bursts"),
    "loudness": Aspect("Loudness", "louder sound", "quieter sound"),
    "climaxes": _count("Climaxes", "climaxes"),
    "text_length": _TEXT,
    "word_count": _TEXT,
    "meaningful_words": _TEXT,
    "word_length": Aspect("Length of words", "longer words on screen", "shorter words on screen"),
    "sentence_length": Aspect("Length of lines", "longer lines of text", "shorter lines of text"),
    "common_word": _amount("Repetition on screen", "repetition of one word", "text"),
    "text_sentiment": _amount("Sentiment of the text", "positive text on screen"),
    "look": Aspect("The overall look"),
}


def video_aspect(name: str) -> Aspect:
    family, _, part = name.partition(".")
    match family:
        case "mean_colour" | "median_colour":
            return _amount(part.capitalize(), f"{part} in the picture")
        case "flow":
            third = THIRDS[(int(part.removeprefix("bin_")) - 1) // BINS_A_THIRD]
            where = f"in the {third} third"
            return _amount(f"Motion {where}", f"of their motion {where}", "timing of motion")
        case "objects":
            kind = part.replace("_", " ")
            return _amount(f"Object: {kind}", f"sight of the object “{kind}”")
    return BY_FAMILY[family]
