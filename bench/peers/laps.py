"""The peer's side of bench/job.ts."""

import json
import sys
import time


def serve(work):
    """Times work() once for each line on standard input, so imports and set-up never count."""
    for _ in sys.stdin:
        start = time.perf_counter()
        answer = work()
        print(json.dumps({"seconds": time.perf_counter() - start, "answer": answer}), flush=True)
