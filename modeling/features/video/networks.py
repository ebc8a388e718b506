"""What the pretrained vision networks share."""

import numpy as np
lazy import cv2
lazy import torch

FILES = ["config.json", "model.safetensors"]
IMAGENET_MEAN, IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def as_input(picture: np.ndarray, pixels: int, multiple: int) -> torch.Tensor:
    """A batch of one, uncropped: about so many pixels, with sides that divide by `multiple`."""
    height, width = picture.shape[:2]
    scale = (pixels / (height * width)) ** 0.5
    size = [max(1, round(side * scale / multiple)) * multiple for side in (width, height)]
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    rgb = cv2.resize(picture, size, interpolation=method)[..., ::-1] / 255
    standard = (rgb - IMAGENET_MEAN) / IMAGENET_DEVIATION
    return torch.from_numpy(standard).float().permute(2, 0, 1)[None]
