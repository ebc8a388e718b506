"""The objects in the key frames, found by DETR (Carion et al. 2020)."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
lazy import torch
lazy import transformers

from modeling.features.hub import loaded_once, model_folder
from modeling.features.video.networks import FILES, as_input

REPOSITORY = "facebook/detr-resnet-50"
PIXELS, STRIDE = 608 * 352, 32
LEAST_CONFIDENCE = 0.9
# COCO's 80 classes.
KINDS = """
    person bicycle car motorcycle airplane bus train truck boat traffic_light fire_hydrant
    stop_sign parking_meter bench bird cat dog horse sheep cow elephant bear zebra giraffe backpack
    umbrella handbag tie suitcase frisbee skis snowboard sports_ball kite baseball_bat
    baseball_glove skateboard surfboard tennis_racket bottle wine_glass cup fork knife spoon bowl
    banana apple sandwich orange broccoli carrot hot_dog pizza donut cake chair couch potted_plant
    bed dining_table toilet tv laptop mouse remote keyboard cell_phone microwave oven toaster sink
    refrigerator book clock vase scissors teddy_bear hair_drier toothbrush
""".split()  # noqa: SIM905
NAMES = tuple(f"objects.{kind}" for kind in KINDS)


def find_objects(pictures: Iterable[np.ndarray]) -> Counter[str]:
    detector = _detector()
    names: Any = detector.config.id2label
    found: Counter[str] = Counter()
    for picture in pictures:
        with torch.inference_mode():
            logits = detector(as_input(picture, PIXELS, STRIDE)).logits[0]
        chances, classes = logits.softmax(-1)[:, :-1].max(-1)  # The last class is "nothing".
        sure = classes[chances >= LEAST_CONFIDENCE].tolist()
        found.update(names[each].replace(" ", "_") for each in sure)
    return found


def object_shares(found: Counter[str]) -> np.ndarray:
    """The paper divides each by its prior, which scaling on a fold's training ads does too."""
    return np.array([found[kind] for kind in KINDS]) / max(1, found.total())


def detector_folder() -> str:
    return model_folder(REPOSITORY, FILES, what="Finding objects", megabytes=170)


@loaded_once
def _detector() -> transformers.DetrForObjectDetection:
    return transformers.DetrForObjectDetection.from_pretrained(detector_folder())
