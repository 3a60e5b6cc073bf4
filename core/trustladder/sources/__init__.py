"""From a URL to a snapshot: `fetch.fetch_all` downloads, `reading.read_source` reads."""
