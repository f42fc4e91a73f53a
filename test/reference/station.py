"""OpenCV's demosaicing and scikit-image's CIEDE2000, for JSON on standard input."""

import json
import sys

import cv2
import numpy as np
from skimage.color import deltaE_ciede2000, rgb2lab

question = json.load(sys.stdin)
if "mosaic" in question:
    mosaic = np.array(question["mosaic"], np.uint8).reshape(-1, question["width"])
    patterns = {"BayerRG8": "RGGB", "BayerGB8": "GBRG", "BayerGR8": "GRBG", "BayerBG8": "BGGR"}
    codes = {name: getattr(cv2, f"COLOR_Bayer{pattern}2RGB") for name, pattern in patterns.items()}
    print(json.dumps({name: cv2.cvtColor(mosaic, code).ravel().tolist() for name, code in codes.items()}))
else:
    one, other = (rgb2lab(np.array(colours, float) / 255) for colours in question["colours"])
    print(json.dumps(deltaE_ciede2000(one, other).tolist()))
