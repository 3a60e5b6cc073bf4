"""Answers each request of a page in the browser, by asking through our own guarded client."""

from contextlib import suppress
from html import escape

import anyio
import httpx
from playwright.async_api import Error, Page, Request, Route

from trustladder.clients import Busy
from trustladder.sources.limits import MEGABYTE
from trustladder.sources.page import SourceProblem, Unreadable
from trustladder.sources.render.settings import RenderSettings
from trustladder.sources.transport import ONLY_PRIVATE_HOST
from trustladder.sources.web import Web, http_url, problem_of

_BUILDS_TEXT = ("document", "script", "stylesheet", "xhr", "fetch")  # not images, fonts, media or beacons
_METHODS = ("GET", "HEAD", "POST")  # a POST is how many pages ask for their data
_OURS_TO_SET = ("host", "accept-encoding", "content-length", "connection")
_NO_LONGER_TRUE = ("content-encoding", "content-length", "transfer-encoding")


class Relay:
    def __init__(self, web: Web, settings: RenderSettings, page: httpx.URL) -> None:
        self._web, self._settings = web, settings
        # With --allow-private, a page's scripts still must not roam the network that we are in.
        self._extensions = {ONLY_PRIVATE_HOST: page.raw_host.decode("ascii")}
        self.requests = self._bytes = 0
        self._asking: set[anyio.CancelScope] = set()
        self.status = 0  # of the document that is shown
        self.problem: SourceProblem | None = None  # why that document could not be had
        self.is_incomplete = False  # something that the page asked for did not come

    async def attach(self, page: Page) -> None:
        self._page = page
        page.on("websocket", lambda _: setattr(self, "is_incomplete", True))  # it will never connect
        await page.context.route("**/*", self._answer)

    @property
    def is_asking(self) -> bool:
        return bool(self._asking)

    def close(self) -> None:
        self.requests = self._settings.max_render_requests
        for scope in self._asking:
            scope.cancel()

    @property
    def url(self) -> str:
        return self._page.url

    async def _answer(self, route: Route) -> None:
        with suppress(Error), anyio.CancelScope() as scope:  # the page may have been closed since
            if not self._is_wanted(route.request):
                await route.abort("aborted")
                return
            self._asking.add(scope)
            try:
                await self._pass_on(route)
            finally:
                self._asking.remove(scope)

    def _is_wanted(self, request: Request) -> bool:
        if request.resource_type not in _BUILDS_TEXT or request.method not in _METHODS:
            return False
        try:  # frames and pop-ups are not read
            return not request.is_navigation_request() or request.frame is self._page.main_frame
        except Error:
            return False

    async def _pass_on(self, route: Route) -> None:
        is_the_page = route.request.is_navigation_request()
        try:
            response, body = await self._ask(route.request)
        except Exception as error:  # whatever went wrong, the browser must not go there itself
            self.is_incomplete = True
            if is_the_page:
                is_busy = isinstance(error, Busy)
                self.problem = Unreadable("sources.render.incomplete") if is_busy else problem_of(error)
            await route.abort("aborted")
            return
        self.is_incomplete |= not response.is_success
        if is_the_page and response.url != httpx.URL(route.request.url):
            # The browser would follow a redirect without asking us, and must know where the page is.
            move = f'<meta http-equiv="refresh" content="0;url={escape(str(response.url))}">'
            await route.fulfill(content_type="text/html", body=move)
            return
        if is_the_page:
            self.status, self.problem = response.status_code, None
        headers = {name: value for name, value in response.headers.items() if name not in _NO_LONGER_TRUE}
        if cookies := response.headers.get_list("set-cookie"):
            headers["set-cookie"] = "\n".join(cookies)
        # For an empty error page, Chromium would show its own.
        status = httpx.codes.OK if is_the_page else response.status_code
        await route.fulfill(status=status, headers=headers, body=body)

    async def _ask(self, asked: Request) -> tuple[httpx.Response, bytes]:
        self.requests += 1
        if self.requests > self._settings.max_render_requests:
            raise Unreadable("sources.render.incomplete")
        headers = {
            name.encode(): value.encode()
            for name, value in (await asked.all_headers()).items()
            if name not in _OURS_TO_SET and not name.startswith(":")
        }
        request = self._web.client.build_request(
            asked.method,
            http_url(asked.url, Unreadable("bad_redirect")),
            headers=headers,
            content=asked.post_data_buffer,
            extensions=self._extensions,
        )
        response, body = await self._web.follow(request)
        self._bytes += len(body)
        if self._bytes > self._settings.max_render_mb * MEGABYTE:
            self.close()  # those that wait for their turn are not downloaded either
            raise Unreadable("sources.render.incomplete")
        if response.status_code == httpx.codes.PARTIAL_CONTENT and b"range" not in headers:
            raise Unreadable("partial")
        return response, body
