"""The figures in the docs come from benchmarks that are too slow for CI, so it only sees that they load."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def test_every_benchmark_that_needs_no_peer_can_be_imported():
    names = sorted({path.stem for path in BENCHMARKS.glob("*.py")} - {"peers"})
    command = [sys.executable, "-c", f"import {', '.join(names)}"]
    done = subprocess.run(command, cwd=BENCHMARKS, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
