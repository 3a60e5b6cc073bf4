"""A search service on loopback. It speaks SearXNG's protocol or Tavily's, and refuses what they would."""

import json
from urllib.parse import parse_qsl, urlsplit

from web_server import Request, WebServer

KEY = "tvly-test-0123456789abcdef"


class Query(Request):
    def do_GET(self):
        fields = dict(parse_qsl(urlsplit(self.path).query))
        self.take("searxng", fields["q"], fields, None if fields.get("format") == "json" else 403)

    def do_POST(self):
        fields = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.take(
            "tavily",
            fields["query"],
            fields,
            None if self.headers["Authorization"] == f"Bearer {KEY}" else 401,
        )

    def take(self, api, text, fields, refusal):
        self.text, self.fields = text, fields
        self.server.requests.append(self)
        if api != self.server.api or urlsplit(self.path).path != "/search":
            refusal = 404
        if api == "searxng" and not self.headers["Accept-Language"]:  # its limiter
            refusal = 429
        if refusal:
            return self.fail(refusal)
        return self.server.respond(self)

    def fail(self, status, headers=None):
        self.answer(json.dumps({"detail": {"error": f"Refused {KEY}"}}), status=status, headers=headers)

    def list(self, *urls, **more):
        results = [{"url": url, "title": "A page", "content": "Its snippet says 9.999đ."} for url in urls]
        self.answer(json.dumps({"results": results, **more}))


class SearchServer(WebServer):
    """It lists `urls` for any query, until `respond` is set to another function of the query."""

    def __init__(self, api):
        super().__init__()
        self.RequestHandlerClass, self.api, self.urls = Query, api, []
        self.respond = lambda query: query.list(*self.urls)
        settings = {"URL": self.url(""), "API": api, "KEY": KEY if api == "tavily" else ""}
        self.environment = {f"TRUSTLADDER_SEARCH_{name}": value for name, value in settings.items()}
