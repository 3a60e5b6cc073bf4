import os

from store.databases import postgresql  # noqa: F401  (imported once, so that one server serves every test)

os.environ.setdefault("OMP_NUM_THREADS", "1")  # or torch would starve another worker's browser
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each command that a test runs compiles the package again
