"""One cube through spectral's memory map, in strips that fit the cache, with a thread for each core."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from cube_features import correction, features, key_bands, open_cube, reflectance
from laps import serve
from threadpoolctl import threadpool_limits

header = Path(sys.argv[1])
THREADS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def megabytes(field):
    status = Path("/proc/self/status")
    return int(re.search(rf"{field}:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else None


def run():
    correction.cache_clear()
    (stored, wavelengths), (dark, gain) = open_cube(header), correction(header.parent)

    def moments(lines):
        sums, products = np.zeros(len(wavelengths)), np.zeros((len(wavelengths),) * 2)
        for line in lines:
            values = reflectance(line, dark, gain)
            sums += values.sum(1)
            products += values @ values.T
        return sums, products

    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        sums, products = map(sum, zip(*pool.map(moments, np.array_split(np.asarray(stored), THREADS))))
    count = stored.shape[0] * stored.shape[2]
    explained, key = key_bands(products / count - np.outer(sums, sums) / count**2)
    return {
        "explained": explained.tolist(),
        "key": wavelengths[key].tolist(),
        "features": np.concatenate(features(header, header.parent, key)).tolist(),
        "peakMegabytes": megabytes("VmHWM"),
        "privateMegabytes": megabytes("RssAnon"),
    }


serve(run)
