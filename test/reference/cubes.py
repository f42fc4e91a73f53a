"""Reads ENVI cubes with spectral. Each argument is a JSON list: a header, an output file, and perhaps white and dark headers."""

import json
import sys

import numpy as np
from spectral import envi


def load(header):
    """[bands, lines, samples]. spectral insists on a byte order, and some real headers have none."""
    envi.check_compatibility = lambda fields: fields.setdefault("byte order", "0")
    return np.asarray(envi.open(header).load(dtype=np.float64, scale=False)).transpose(2, 0, 1)


for header, out, *references in map(json.loads, sys.argv[1:]):
    values = load(header)
    if references:
        white, dark = (load(reference).mean(1, keepdims=True) for reference in references)
        values = np.divide(values - dark, white - dark, out=np.zeros_like(values), where=white > dark).clip(0, 2)
    values.astype(np.float32).tofile(out)
