"""What each harmony feature is about, in a producer's words."""

from modeling.features.aspects import Aspect

SPREAD = Aspect(
    "Spread of pitches", "sound spread more evenly over the notes", "sound centred on fewer notes"
)
FAMILIES = {
    "sihpcp": Aspect("Intervals between the main notes"),
    "mode": Aspect("Major or minor", "a major key more often", "a minor key more often"),
    "sich": Aspect("Choice of chords", theme="harmony"),
    "sichc": Aspect("Character of the chords", theme="harmony"),
    "sikc": Aspect("Sense of key", theme="harmony"),
}


def harmony_aspect(name: str) -> Aspect:
    return SPREAD if name == "sihpcp.term_0" else FAMILIES[name.partition(".")[0]]
