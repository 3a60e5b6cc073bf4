"""A server on loopback that speaks the Wayback Machine's protocol."""

import hashlib
import json
from datetime import UTC, datetime
from email.utils import format_datetime
from urllib.parse import parse_qsl, urlsplit

from web_server import WebServer

COLUMNS = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


class _Routes(dict):
    def get(self, path, default=None):
        return super().get(path) or super().get(path.partition("?")[0], default)


class Wayback(WebServer):
    def __init__(self):
        super().__init__()
        self.routes, self.rows = _Routes(), []
        self.handle("/cdx/search/cdx", self._list)

    def capture(self, url, day, body, *, is_memento=True):
        """`day` is YYYYMMDD. Returns the capture's path."""
        stamp = f"{day}120000"
        self.rows.append([url, stamp, url, "text/html", "200", hashlib.sha1(body.encode()).hexdigest(), "1"])
        when = format_datetime(datetime.strptime(stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC), usegmt=True)
        path = f"/web/{stamp}id_/{url}"
        self.serve(path, body, headers={"Memento-Datetime": when} if is_memento else {})
        return path

    def _list(self, request):
        query = dict(parse_qsl(urlsplit(request.path).query))
        assert query["output"] == "json"
        rows = sorted(row for row in self.rows if row[2] == query["url"])[int(query["limit"]) :]
        request.answer(json.dumps([COLUMNS, *rows] if rows else []))
