"""Tables and queries. Front ends open a Store and hand it to the use cases in `trustladder.services`."""

from trustladder.store.database import Store, StoreError

__all__ = ["Store", "StoreError"]
