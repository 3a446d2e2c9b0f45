"""Runs a module, and prints its seconds and its peak megabytes.

A process's peak starts at its parent's, so this small one stands between it and the benchmark.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(time.perf_counter() - started, peak / (1e6 if sys.platform == "darwin" else 1e3))
