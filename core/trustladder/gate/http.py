"""The gate over HTTP."""

from collections.abc import Awaitable, Callable, Mapping
from importlib.metadata import version
from secrets import compare_digest
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from starlette.exceptions import HTTPException

from trustladder.errors import InputError, TrustLadderError
from trustladder.gate import requests
from trustladder.gate.calls import Calls, GateBusy
from trustladder.messages import say
from trustladder.rules.passwords import starred
from trustladder.settings import is_loopback
from trustladder.sources.limits import MEGABYTE


def http_app(calls: Calls, token: str = "") -> FastAPI:
    """The application. Every refusal is an object with `error`."""
    app = FastAPI(title="Trust Ladder", version=version("trustladder"), redoc_url=None)
    documented = [Depends(HTTPBearer(auto_error=False))] if token else []

    @app.post("/v1/verify", dependencies=documented)
    def verify(request: requests.Verify) -> dict[str, Any]:
        """Check facts. One that fails has a `reason`, and a `suggestion` that would pass."""
        return calls.verify(request)

    @app.post("/v1/audit", dependencies=documented)
    def audit(request: requests.Audit) -> dict[str, Any]:
        """Check each sentence of a cited report against the source that it cites."""
        return calls.audit(request)

    @app.post("/v1/read", dependencies=documented)
    def read(request: requests.Read) -> dict[str, Any]:
        """A source as the verifier sees it: whole, one `page` of it, or the passages about a `query`."""
        return calls.read(request)

    @app.middleware("http")
    async def admit(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
        """Before any of the body is read."""
        if refused := _refusal_of(request, token, calls.limits.gate_request_mb):
            status, key = refused
            challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else None
            return _error(
                status, say(f"gate.http.{key}", calls.language, limit=calls.limits.gate_request_mb), challenge
            )
        return await go_on(request)

    @app.exception_handler(TrustLadderError)
    def refuse(_: Request, error: TrustLadderError) -> Response:
        words = error.message.say(calls.language)
        if isinstance(error, GateBusy):
            return _error(429, words, {"Retry-After": "1"})
        return _error(400 if isinstance(error, InputError) else 503, words)

    @app.exception_handler(RequestValidationError)
    def refuse_shape(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
        return _error(422, "; ".join(faults))

    @app.exception_handler(HTTPException)
    def refuse_route(_: Request, error: HTTPException) -> Response:
        return _error(error.status_code, error.detail, error.headers)

    return app


def _refusal_of(request: Request, token: str, most_mb: float) -> tuple[int, str] | None:
    headers = request.headers
    # Without a token, a web page must not reach us by rebinding its own name, or by posting a form.
    if not (token or is_loopback(request.url.hostname or "")):
        return 421, "host"
    if request.method != "POST":
        return None
    scheme, _, given = headers.get("authorization", "").partition(" ")
    if token and not (scheme.lower() == "bearer" and compare_digest(given.encode(), token.encode())):
        return 401, "token"
    if headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        return 415, "json"
    if "transfer-encoding" in headers or "content-length" not in headers:
        return 411, "length"
    return (413, "size") if int(headers["content-length"]) > most_mb * MEGABYTE else None


def _error(status: int, words: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": starred(words).encode(errors="replace").decode()}, status, headers)
