"""A cube's correction, key wavelengths and 75 features, with spectral, numpy, scipy and OpenCV."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from recipe_features import haralick
from scipy.ndimage import uniform_filter1d
from scipy.signal import find_peaks
from spectral import envi


@cache
def correction(folder):
    """Dark and gain, each [bands, samples]."""
    white, dark = (envi.open(Path(folder, f"{name}.hdr")).open_memmap(interleave="source").mean(0, np.float32) for name in ("WHITEREF", "DARKREF"))
    return dark, np.divide(1, white - dark, out=np.zeros_like(dark), where=white > dark)


def open_cube(path):
    """The stored values as [lines, bands, samples], and the wavelengths."""
    image = envi.open(path)
    return image.open_memmap(interleave="source"), np.array(image.bands.centers)


def reflectance(stored, dark, gain):
    values = np.subtract(stored, dark, dtype=np.float32)
    values *= gain
    return np.clip(values, 0, 2, out=values)


def window_of(stored, side, step=1):
    span = (side - 1) * step + 1
    top, left = (stored.shape[0] - span) // 2, (stored.shape[2] - span) // 2
    return np.s_[top : top + span : step], np.s_[left : left + span : step]


def key_bands(covariance):
    values, vectors = np.linalg.eigh(covariance)
    explained = (values / values.sum())[::-1]
    explained = explained[: np.clip(np.searchsorted(explained.cumsum(), 0.95) + 1, 2, 5)]
    peaks = []
    for share, axis in zip(explained, vectors.T[::-1]):
        places, facts = find_peaks(abs(uniform_filter1d(axis, 2 * (len(axis) // 100) + 1)) * np.sqrt(share), prominence=0)
        peaks += zip(facts["prominences"], places)
    chosen = []
    for _, band in sorted(peaks, reverse=True):
        if all(abs(band - other) > len(values) / 30 for other in chosen):
            chosen.append(int(band))
    return explained, sorted(chosen[:3])


def texture(plane):
    grey = plane * 255
    mean, deviation = np.ravel(cv2.meanStdDev(grey)).tolist()
    centred = grey - mean
    shares = cv2.calcHist([np.clip(grey, 0, 255)], [0], None, [256], [0, 256]).ravel() / grey.size
    stretched = np.clip(centred * (128 / 3 / deviation) + 128.5, 0, 255).astype(np.uint8)
    return [
        *(mean, deviation, np.cbrt((centred * centred * centred).mean()), deviation**2 / (deviation**2 + 255**2)),
        *(shares @ shares, -shares @ np.log2(shares + 1e-30), *haralick(stretched)[:4].ravel()),
    ]


def colour(planes):
    rgb = cv2.pow(cv2.merge([np.maximum(plane, 1e-6) for plane in planes]), 1 / 2.2)
    lab, (hue, saturation, value) = cv2.cvtColor(rgb, cv2.COLOR_RGB2Lab), cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV))
    x, y = cv2.polarToCart(None, hue, angleInDegrees=True)
    return [*(255 * np.array(cv2.mean(rgb)[:3])), *cv2.mean(lab)[:3], np.degrees(np.arctan2(y.mean(), x.mean())), saturation.mean(), 255 * value.mean()]


def features(path, references, bands):
    """A list of features for each band, and then those of colour."""
    (stored, wavelengths), (dark, gain) = open_cube(path), correction(references)
    rows, columns = window_of(stored, 200)

    def plane(band):
        return reflectance(stored[rows, band, columns], dark[band, columns], gain[band, columns])

    primaries = [abs(wavelengths - primary).argmin() for primary in (640, 550, 460)]
    return [*(texture(plane(band)) for band in bands), colour(map(plane, primaries))]
