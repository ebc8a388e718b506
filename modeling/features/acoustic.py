from modeling.features import timbre
from modeling.features.feature_set import FeatureSet
from modeling.features.timbre_words import timbre_aspect

TIMBRE = FeatureSet("timbre", 1, timbre.NAMES, timbre.timbre, timbre_aspect)
