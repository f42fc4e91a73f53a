"""The three papers' features of one photograph, with OpenCV, PyWavelets and numpy."""

import cv2
import numpy as np
import pywt

cv2.setNumThreads(1)
LEVELS = 16
ROW, COLUMN = np.indices((LEVELS, LEVELS)).reshape(2, -1)
GAP = abs(ROW - COLUMN)


def outline(picture):
    """The largest piece by Otsu's threshold on the blue plane. The border tells which side is background."""
    _, mask = cv2.threshold(cv2.extractChannel(picture, 0), 0, 255, cv2.THRESH_OTSU)
    if np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]]).mean() > 127:
        mask = ~mask
    return max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=cv2.contourArea)


def haralick(plane, mask=None):
    """Inertia, correlation, energy, homogeneity, contrast and entropy at four angles. Quicker than scikit-image."""
    pairs = [np.s_[:, :-1], np.s_[:, 1:]], [np.s_[1:, :-1], np.s_[:-1, 1:]], [np.s_[:-1], np.s_[1:]], [np.s_[:-1, :-1], np.s_[1:, 1:]]
    counts = np.array([
        cv2.calcHist([plane[a], plane[b]], [0, 1], None if mask is None else mask[a] & mask[b], [LEVELS] * 2, [0, 256] * 2)
        for a, b in pairs
    ])
    shares = (counts + counts.transpose(0, 2, 1)).reshape(4, -1)
    shares /= np.maximum(shares.sum(1, keepdims=True), 1)
    inertia, variance = shares @ GAP**2, shares @ ROW**2 - (shares @ ROW) ** 2
    correlation = 1 - inertia / np.maximum(2 * variance, 1e-12)
    entropy = -(shares * np.log2(shares + 1e-30)).sum(1)
    return np.array([inertia, correlation, (shares**2).sum(1), shares @ (1 / (1 + GAP**2)), shares @ GAP, entropy])


def tea_shape(picture):
    contour = outline(picture)
    moments, perimeter = cv2.moments(contour), cv2.arcLength(contour, True)
    area, (width, length) = moments["m00"], sorted(cv2.minAreaRect(contour)[1])
    diameter = np.sqrt(4 * area / np.pi)
    small, large = np.linalg.eigvalsh([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
    ratios = [4 * np.pi * area / perimeter**2, diameter / length, area / (length * width), length / width, 1 - small / large]
    return [perimeter, length, width, diameter, np.hypot(length, width), *ratios]


def tea_grade(picture):
    top, left = (picture.shape[0] - 200) // 2, (picture.shape[1] - 200) // 2
    window = picture[top : top + 200, left : left + 200]
    grey = cv2.cvtColor(window, cv2.COLOR_BGR2GRAY)
    found = list(haralick(grey)[:4].ravel())
    for wavelet in ("sym4", "db4"):
        plane = grey.astype(np.float32)
        for _ in range(2):
            plane, details = pywt.dwt2(plane, wavelet)
            bands = np.array([plane, *details]).reshape(4, -1)
            centred = bands - bands.mean(1, keepdims=True)
            squares = centred * centred
            found += [*bands.mean(1), *np.sqrt(squares.mean(1)), *np.cbrt((squares * centred).mean(1))]
    b, g, r = cv2.split(window.astype(np.float32))
    x, y, total = r - (g + b) / 2, (g - b) * 0.8660254, r + g + b
    length = np.maximum(cv2.magnitude(x, y), 1e-6)
    saturation = (total - 3 * np.minimum(np.minimum(r, g), b)) / np.maximum(total, 1e-6)
    planes = (x / length, y / length, r, g, b, saturation, total / 3)
    means, deviations = np.array([np.ravel(cv2.meanStdDev(plane)) for plane in planes]).T
    return [*found, np.arctan2(means[1], means[0]), np.hypot(*deviations[:2]), *means[2:], *deviations[2:]]


def tobacco_position(picture):
    contour = outline(picture)
    moments, points, hull = cv2.moments(contour), contour[:, 0].astype(float), cv2.convexHull(contour)[:, 0].astype(float)
    chords = hull[:, None] - hull
    axis = chords.reshape(-1, 2)[(chords**2).sum(2).argmax()]
    length = np.hypot(*axis)
    turned = (points - [moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]]) @ [[axis[0], -axis[1]], [axis[1], axis[0]]] / length
    strips = np.round(turned[:, 0] - turned[:, 0].min()).astype(int)
    lows, highs = np.full(strips.max() + 1, np.inf), np.full(strips.max() + 1, -np.inf)
    np.minimum.at(lows, strips, turned[:, 1])
    np.maximum.at(highs, strips, turned[:, 1])
    widest = (highs - lows).argmax()
    along = widest + turned[:, 0].min()
    angle = abs(np.angle((along + 1j * highs[widest]) / (along + 1j * lows[widest])))
    area = moments["m00"]
    shape = [length / (highs - lows)[widest], area / np.prod(cv2.minAreaRect(contour)[1]), cv2.arcLength(contour, True) ** 2 / area, angle]

    x, y, width, height = cv2.boundingRect(contour)
    mask = cv2.drawContours(np.zeros((height, width), np.uint8), [contour], 0, 255, cv2.FILLED, offset=(-x, -y))
    zoom = 128 / max(width, height)
    crop, mask = (cv2.resize(part, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA) for part in (picture[y : y + height, x : x + width], mask))
    inside = (mask == 255).astype(np.uint8)
    return [*shape, *np.mean([haralick(plane, inside) for plane in cv2.split(crop)], axis=(0, 2))]


def features_of(recipe, paths):
    extract = {"tea-shape": tea_shape, "tea-grade": tea_grade, "tobacco-position": tobacco_position}[recipe]
    return [extract(cv2.imread(path)) for path in paths]
