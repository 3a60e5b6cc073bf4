"""What every HTTP client shares: whom it trusts, which proxy it goes through, and when it tries again."""

import logging
import os
import re
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from typing import Any, Literal
from urllib.request import getproxies, proxy_bypass

import certifi
import httpx
import truststore
from socksio import SOCKSError

from trustladder.errors import InputError
from trustladder.messages import message
from trustladder.settings import is_loopback

WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
_BROKEN_LINE = (httpx.NetworkError, httpx.RemoteProtocolError, httpx.ConnectTimeout)
# A connection that is pinned is pooled by address, so a kept one would skip another host's certificate.
# It also leaves a client with nothing to close.
_UNPOOLED = httpx.Limits(max_connections=None, max_keepalive_connections=0)

# With no handler, Python would print a bare "stamina.retry_scheduled" into the progress bar.
logging.getLogger("stamina").addHandler(logging.NullHandler())


class Busy(Exception):
    """An answer that is worth asking for again. It holds no URL, since stamina logs it."""

    def __init__(self, response: httpx.Response) -> None:
        super().__init__(response.status_code)
        self.status, self.wait = response.status_code, retry_after(response)


def service_client(url: httpx.URL, seconds: float) -> httpx.Client:
    """For a service that the user named. No redirect is followed: a key would go with it."""
    proxy = None if is_loopback(url.host) else proxy_for(url)
    uses_tls = url.scheme == "https" or (proxy or "").startswith("https:")
    trusted = certificates() if uses_tls else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    transport = _Transport(trusted, proxy=_checked(proxy, trusted), limits=_UNPOOLED)
    return httpx.Client(transport=transport, timeout=seconds, trust_env=False)


def options_for(url: httpx.URL) -> dict[str, Any]:
    """The same for a library that makes its own httpx client."""
    proxy, trusted = None if is_loopback(url.host) else proxy_for(url), certificates()
    _checked(proxy, trusted)
    return {"verify": trusted, "proxy": proxy, "trust_env": False}


def web_transport(trusted: ssl.SSLContext, proxy: str | None) -> httpx.AsyncBaseTransport:
    """For sources. It checks no address, so only `GuardedTransport` may use it."""
    return httpx.AsyncHTTPTransport(trusted, proxy=_checked(proxy, trusted), limits=_UNPOOLED)


def certificates() -> ssl.SSLContext:
    """Those that SSL_CERT_FILE or SSL_CERT_DIR names; otherwise the system's and Mozilla's."""
    if name := next(filter(os.environ.get, ("SSL_CERT_FILE", "SSL_CERT_DIR")), None):
        with suppress(OSError):
            if name == "SSL_CERT_FILE" or any(map(os.path.isdir, os.environ[name].split(os.pathsep))):
                return httpx.create_ssl_context()
        raise InputError(message("sources.network.certificates", name=name, path=os.environ[name]))
    # On Linux the store is OpenSSL's own, which truststore would parse again for every connection.
    is_openssls = sys.platform == "linux" and ssl.get_default_verify_paths().cafile
    context = (ssl.SSLContext if is_openssls else truststore.SSLContext)(ssl.PROTOCOL_TLS_CLIENT)
    context.set_default_verify_paths()
    context.load_verify_locations(certifi.where())
    return context


def proxy_for(url: httpx.URL) -> str | None:
    """The proxy that the environment or the system sets for this address. It may hold a password."""
    proxies = getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    exempt = proxies.get("no", "").lower().replace(",", " ").split()
    if not proxy or any(_covers(entry, url) for entry in exempt) or proxy_bypass(url.netloc.decode("ascii")):
        return None
    return re.sub("^socks:", "socks5:", proxy) if "://" in proxy else f"http://{proxy}"


def retry_after(response: httpx.Response) -> float | None:
    """Seconds to wait, where the server names some. Zero is left to the usual back-off."""
    value = response.headers.get("retry-after", "").strip()
    try:
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
            seconds = float(value)
        else:
            then = parsedate_to_datetime(value)
            seconds = (then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    except (ValueError, OverflowError):
        return None
    return seconds if seconds > 0 else None


def if_passing(longest_wait: float, *also: type[Exception]) -> Callable[[BaseException], bool | float]:
    """For stamina's `on`: a busy server is given the time that it asks for, and a broken line another try."""

    def wait_after(error: BaseException) -> bool | float:
        if isinstance(error, Busy):
            return error.wait is None or (error.wait <= longest_wait and error.wait)
        return isinstance(error, _BROKEN_LINE + also) and fault_of(error) != "certificate"

    return wait_after


def fault_of(error: BaseException) -> Literal["timed_out", "proxy", "certificate", "unreachable"]:
    """Why no answer came. The error's own words may hold the password of a URL or a proxy."""
    if isinstance(error, TimeoutError | httpx.TimeoutException):
        return "timed_out"
    if isinstance(error, httpx.ProxyError | SOCKSError):
        return "proxy"
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    return "unreachable" if cause is None else "certificate"


class _Transport(httpx.HTTPTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        try:
            return super().handle_request(request)
        except SOCKSError:  # httpx lets these through
            raise httpx.ProxyError("not a SOCKS 5 answer") from None


def _checked(proxy: str | None, trusted: ssl.SSLContext) -> httpx.Proxy | None:
    """One that is itself reached over TLS is held to the same certificates. An error never shows it."""
    if proxy is None:
        return None
    with suppress(ValueError, httpx.InvalidURL):
        if (url := httpx.URL(proxy)).host:
            return httpx.Proxy(url, ssl_context=trusted if url.scheme == "https" else None)
    raise InputError(message("sources.network.proxy"))


def _covers(entry: str, url: httpx.URL) -> bool:
    """Whether an entry of NO_PROXY does: an address, a range, or a domain, with any `*` or port."""
    entry, host = entry.removeprefix(f"{url.scheme}://").rstrip("/"), url.raw_host.decode("ascii")
    if with_port := re.fullmatch(r"(\[.+]|[^:]+):([0-9]+)", entry):
        if int(with_port[2]) != (url.port or (443 if url.scheme == "https" else 80)):
            return False
        entry = with_port[1]
    entry = entry.replace("[", "").replace("]", "")
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry, strict=False)
    return any(fnmatchcase(host.rstrip("."), f"{above}{entry.strip('.')}") for above in ("", "*."))
