"""LeafLab's pixel features by PyWavelets, scikit-image and OpenCV. Reads crops as JSON, and prints each one's features."""

import json
import sys

import cv2
import numpy as np
import pywt
from skimage.color import rgb2lab
from skimage.feature import graycomatrix, graycoprops
from skimage.measure import shannon_entropy

LEVELS = 16
# scikit-image counts its angles with rows running down, so its 135° is our 45°.
ANGLES = {0: 0, 45: 3 * np.pi / 4, 90: np.pi / 2, 135: np.pi / 4}
PROPERTIES = {
    "inertia": "contrast",
    "contrast": "dissimilarity",
    "correlation": "correlation",
    "energy": "ASM",
    "homogeneity": "homogeneity",
    "entropy": "entropy",
}


def moments(values):
    return {"mean": values.mean(), "deviation": values.std(), "third": np.cbrt(((values - values.mean()) ** 3).mean())}


def haralick(plane, mask):
    levels = np.where(mask, plane // (256 / LEVELS), LEVELS).astype(np.uint8)
    counts = graycomatrix(levels, [1], list(ANGLES.values()), LEVELS + 1, symmetric=True)[:LEVELS, :LEVELS]
    found = {name: graycoprops(counts, theirs)[0] for name, theirs in PROPERTIES.items()}
    return found | {"entropy": found["entropy"] / np.log(2)}


def wavelets(grey, mask):
    for wavelet in ("sym4", "db4"):
        plane, cover = np.where(mask, grey, grey[mask].mean()), mask
        for level in (1, 2):
            plane, details = pywt.dwt2(plane, wavelet, "symmetric")
            cover = pywt.dwt2(cover.astype(float), wavelet, "symmetric")[0] > 1
            for band, values in zip("ahvd", (plane, *details)):
                yield from ((f"{wavelet}-{band}{level}-{name}", v) for name, v in moments(values[cover]).items())


def hsi(pixels):
    """By the arccosine formula of Gonzalez and Woods."""
    r, g, b = pixels.T
    spread = np.sqrt((r - g) ** 2 + (r - b) * (g - b))
    theta = np.arccos(np.clip(((r - g) + (r - b)) / 2 / np.maximum(spread, 1e-12), -1, 1))
    hue = np.exp(1j * np.where(b <= g, theta, -theta)) * (spread > 0)
    total = pixels.sum(1)
    saturation = np.where(total > 0, 1 - 3 * pixels.min(1) / np.maximum(total, 1), 0)
    for name, values in {"red": r, "green": g, "blue": b, "saturation": saturation, "intensity": total / 3}.items():
        yield from ((f"{name}-mean", values.mean()), (f"{name}-deviation", values.std()))
    yield from (("hue-mean", np.angle(hue.mean(), deg=True)), ("hue-deviation", np.degrees(hue.std())))


def colour_means(pixels):
    h, s, v = cv2.cvtColor(pixels[None].astype(np.float32), cv2.COLOR_RGB2HSV)[0].T
    hue = np.angle((np.exp(1j * np.radians(h)) * (np.ptp(pixels, axis=1) > 0)).mean(), deg=True)
    values = [*pixels.mean(0), *rgb2lab(pixels / 255).mean(0), hue, s.mean(), v.mean()]
    names = ["r", "g", "b", "lab-l", "lab-a", "lab-b", "hsv-h", "hsv-s", "hsv-v"]
    return ((f"{name}-mean", value) for name, value in zip(names, values))


def grey_level(values):
    shares = np.bincount(values.astype(int)) / len(values)
    found = moments(values) | {
        "smoothness": 1 - 1 / (1 + values.var() / 255**2),
        "uniformity": (shares**2).sum(),
        "entropy": shannon_entropy(values.astype(int)),
    }
    return ((f"grey-{name}", value) for name, value in found.items())


def features(side, masked, data):
    picture = np.array(data, float).reshape(side, side, 3)
    mask = cv2.erode((picture.any(2) | (not masked)).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    grey = picture @ [77, 150, 29] / 256
    channels = [haralick(picture[..., channel], mask) for channel in range(3)]
    found = [
        *wavelets(grey, mask),
        *((f"{name}-{angle}", v) for name, row in haralick(grey, mask).items() for angle, v in zip(ANGLES, row)),
        *((name, np.mean([channel[name] for channel in channels])) for name in PROPERTIES),
        *hsi(picture[mask]),
        *colour_means(picture[mask]),
        *grey_level(grey[mask]),
    ]
    return {name: float(value) for name, value in found}


print(json.dumps([features(**crop) for crop in json.load(sys.stdin)]))
