"""Writes measurements.json beside itself: drawn shapes, and what OpenCV and SciPy measure on them."""

import json
from pathlib import Path

import cv2
import numpy as np
from scipy.spatial.distance import cdist

SIDE = 160


def drawn(points):
    return cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [np.round(points).astype(np.int32)], 1)


def turned(x, y, degrees):
    z = (x + 1j * y) * np.exp(1j * np.radians(degrees))
    return np.column_stack([z.real, z.imag]) + SIDE / 2


def shapes():
    random = np.random.default_rng(1)
    t = np.linspace(0, 2 * np.pi, 90, endpoint=False)
    for degrees in (0, 17, 45, 110):
        yield f"leaf at {degrees}", drawn(turned(70 * np.cos(t), 28 * np.sin(t) * (1 + 0.3 * np.cos(t)), degrees))
        yield f"stalk at {degrees}", drawn(turned(np.array([-50, 50, 50, -50]), np.array([-2, -2, 2, 2]), degrees))
    for size in (5, 12, 25, 40):
        radius = size * random.uniform(0.6, 1.4, len(t[::5]))
        yield f"flake of {size}", drawn(turned(radius * np.cos(t[::5]), radius * np.sin(t[::5]), 0))
    yield "curl with a hole", cv2.ellipse(np.zeros((SIDE, SIDE), np.uint8), (80, 80), (40, 22), 30, 0, 360, 1, 7)


def runs_of(mask):
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=0, append=0))
    return np.column_stack([rows[::2], columns[::2], columns[1::2]]).ravel().tolist()


def measured(mask):
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    holes = int((tree[0, :, 3] >= 0).sum())
    moments = cv2.moments(mask, binaryImage=True)
    area = moments["m00"]
    perimeter = sum(cv2.arcLength(contour, True) for contour in contours) + np.pi * (len(contours) - 2 * holes)
    width, length = sorted(side + 1 for side in cv2.minAreaRect(np.vstack(contours))[1])
    minor, major = np.linalg.eigvalsh([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
    diameter = np.sqrt(4 * area / np.pi)
    return {
        "x": moments["m10"] / area + 0.5,
        "y": moments["m01"] / area + 0.5,
        "area": area,
        "perimeter": perimeter,
        "length": length,
        "width": width,
        "circularity": 4 * np.pi * area / perimeter**2,
        "diameter": diameter,
        "compactness": diameter / length,
        "rectangularity": area / (length * width),
        "slenderness": length / width,
        "diagonal": np.hypot(length, width),
        "linearity": 1 - minor / major,
    }


def aspect(mask):
    """The longest chord over the longest at right angles to it, by trying every pair of boundary pixels."""
    points = np.vstack(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])[:, 0].astype(float)
    chords = cdist(points, points)
    tip, base = np.unravel_index(chords.argmax(), chords.shape)
    along = points @ (points[tip] - points[base]) / chords.max()
    return (chords.max() + 1) / (chords[np.abs(along[:, None] - along) <= 0.5].max() + 1)


cases = [{"name": name, "runs": runs_of(m), "measured": measured(m), "aspect": aspect(m)} for name, m in shapes()]
Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")
