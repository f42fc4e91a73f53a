"""A sorter's frame to measurements in OpenCV: the blue plane, Otsu, contours and the ten shape descriptors."""

import sys

import cv2
import numpy as np
from laps import serve

MIN_AREA = 70


def load_frames(path):
    """The file of saveFrames in bench/frames.ts."""
    return np.fromfile(path, np.uint8).reshape(-1, 1024, 2048, 3)


def analyse(frame, boxed=False):
    """One array for each of LeafLab's measurements, with a value for each piece."""
    _, mask = cv2.threshold(cv2.extractChannel(frame, 2), 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    rows, boxes = [], []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        m = cv2.moments(contour)
        if m["m00"] > 0:
            shape = (cv2.arcLength(contour, True), *cv2.minAreaRect(contour)[1])
            rows.append((m["m00"], m["m10"], m["m01"], m["mu20"], m["mu11"], m["mu02"], *shape))
            if boxed:
                boxes.append(cv2.boundingRect(contour))
    table = np.array(rows)
    # A contour runs through the centres of the edge pixels, so half of each lies outside it.
    areas = table[:, 0] + 0.45 * table[:, 6] + 1
    inner, sum_x, sum_y, xx, xy, yy, chain, side, other_side = table[areas >= MIN_AREA].T
    area, perimeter = areas[areas >= MIN_AREA], chain + np.pi
    length, width = np.maximum(side, other_side) + 1, np.minimum(side, other_side) + 1
    diameter, gap = np.sqrt(4 * area / np.pi), np.hypot(xx - yy, 2 * xy)
    return {
        **({"mask": mask, "boxes": np.array(boxes)[areas >= MIN_AREA]} if boxed else {}),
        "x": sum_x / inner + 0.5,
        "y": sum_y / inner + 0.5,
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
        "linearity": 2 * gap / (xx + yy + gap),
    }


if __name__ == "__main__":
    frames = load_frames(sys.argv[1])

    def lap():
        last = [analyse(frame) for frame in frames][-1]
        return np.column_stack([last["x"], last["y"], last["length"]]).tolist()

    serve(lap)
