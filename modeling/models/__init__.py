from modeling.models.ad_checks import AdCheck, CheckedAd
from modeling.models.features import StoredFeatures
from modeling.models.neighbours import Neighbours
from modeling.models.trained import Erasure, TrainedModel

__all__ = ["AdCheck", "CheckedAd", "Erasure", "Neighbours", "StoredFeatures", "TrainedModel"]
