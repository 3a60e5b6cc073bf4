from store.databases import db, store  # noqa: F401
