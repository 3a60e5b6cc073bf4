"""Why a sign-in failed. Streamlit only logs that, and sends the reader back to the door without a word."""

import logging
from contextvars import ContextVar
from urllib.parse import parse_qsl, quote, unquote, urlencode

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from trustladder.messages import Message, message

COOKIE = "trustladder_failure"  # and not the address, or a link could put any words on the door
_CAUSES = ("cancelled", "refused", "unreachable", "expired", "unknown")
_STREAMLITS_LOG = "streamlit.web.server.starlette.starlette_auth_routes"
_LONGEST_DETAIL = 200
_logged: ContextVar[list[BaseException]] = ContextVar("errors of this request")


def last_failure() -> Message | None:
    told = dict(parse_qsl(unquote(st.context.cookies.get(COOKIE, ""))))
    if told.get("cause") not in _CAUSES:
        return None
    return message(f"sign_in.failed.{told['cause']}", detail=told.get("detail", ""))


class TellFailures:
    """Middleware around Streamlit's sign-in routes, which leaves the cause of a failure in a cookie."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        logging.getLogger(_STREAMLITS_LOG).addFilter(_keep_error)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] not in ("/auth/login", "/oauth2callback"):
            return await self.app(scope, receive, send)
        errors: list[BaseException] = []
        _logged.set(errors)

        async def with_cause(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                if failure := _failure(Request(scope), event["status"], headers, errors):
                    told = urlencode({"cause": failure[0], "detail": failure[1][:_LONGEST_DETAIL]})
                    headers.append("set-cookie", f"{COOKIE}={quote(told)}; path=/; max-age=60; samesite=lax")
                    event["status"] = 302
                    headers.setdefault("location", "/")
            await send(event)

        return await self.app(scope, receive, with_cause)


def _failure(
    request: Request, status: int, answer: MutableHeaders, errors: list[BaseException]
) -> tuple[str, str] | None:
    """One of `_CAUSES`, and the provider's own words."""
    asked = request.query_params
    if request.url.path == "/auth/login":  # all that it asks of the provider is its configuration
        return ("unreachable", "") if status >= 400 else None
    if errors:
        return _cause_of(errors[-1])
    if "error" in asked:
        if not any(key.endswith(f"_{asked.get('state')}") for key in request.scope.get("session", ())):
            return "expired", ""  # no answer to a question of ours
        cause = "cancelled" if asked["error"] == "access_denied" else "refused"
        return cause, _words(asked["error"], asked.get("error_description"))
    cookies = answer.getlist("set-cookie")
    is_in = any(each.startswith("_streamlit_user=") and "max-age=0" not in each.lower() for each in cookies)
    return None if is_in or "code" not in asked else ("expired", "")  # with no code, it ends a sign-out


def _cause_of(error: BaseException) -> tuple[str, str]:
    if isinstance(code := getattr(error, "error", None), str):  # Authlib's errors carry the provider's
        return "refused", _words(code, getattr(error, "description", None))
    is_network = type(error).__module__.startswith("httpx") or isinstance(error, OSError)
    return ("unreachable" if is_network else "unknown"), ""


def _words(code: str, description: str | None) -> str:
    return f"{code}: {description}" if description else code


def _keep_error(record: logging.LogRecord) -> bool:
    if record.exc_info and record.exc_info[1]:
        _logged.get([]).append(record.exc_info[1])
    return True
