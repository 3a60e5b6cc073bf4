from store.databases import postgresql  # noqa: F401  (imported once, so that one server serves every test)
