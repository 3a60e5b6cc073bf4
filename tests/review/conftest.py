from store.databases import db, postgresql, store  # noqa: F401
