"""Short keys for long texts."""

import hashlib
import json


def digest(*parts: object) -> str:
    """A key of fixed length, since an index can't hold a text of any length."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
