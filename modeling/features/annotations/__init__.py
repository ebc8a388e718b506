"""What people said of an ad, as features."""

ANNOTATIONS, WITH_WORDS = "annotations", "annotations-words"
SETS = {
    ANNOTATIONS: "annotations.answers:OPTIONS_AND_LENGTHS",
    WITH_WORDS: "annotations.answers:AND_WORDS",
}
