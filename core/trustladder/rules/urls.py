"""When two URLs are one source, and whose site a URL is on."""

import re
from functools import cache, lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import idna
import tldextract

from trustladder.rules.passwords import starred, without_starred_login

_TRACKING = re.compile(
    r"utm_.*|mc_[ce]id|_hs(enc|mi)|_g[al]|(fb|g|d|y|ms|tt|tw)clk?id|[gw]braid|gad_\w+|igshid|srsltid"
    r"|mkt_tok|ref_src|zarsrc|gidzl|vn_(source|campaign|medium|term|thumb)",
    re.IGNORECASE,
)
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*|[\da-f:.]+")
_BARE_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+)*\.[^\W\d_]{2,}(:\d+)?([/?#]\S*)?")
_MARKDOWN_LINK = re.compile(r"\[[^\[\]]*\]\((\S+)\)")


@lru_cache(maxsize=1 << 16)
def web_address(cited: str) -> str | None:
    """The http(s) URL that `cited` stands for, or None when it is missing or malformed."""
    url = cited.strip().removeprefix("<").removesuffix(">")
    if link := _MARKDOWN_LINK.fullmatch(url):
        url = link[1]
    if _BARE_ADDRESS.fullmatch(url):
        url = f"https://{url}"
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - raises on a malformed port
    except ValueError:
        return None
    host = (parts.hostname or "").removesuffix(".")
    # Browsers read a backslash as a slash, so the host we grade would not be the one a reader opens.
    if parts.scheme in ("http", "https") and _HOST.fullmatch(host) and "\\" not in parts.netloc:
        return without_starred_login(url)
    return None


@lru_cache(maxsize=1 << 16)
def source_key(url: str) -> str:
    """Equal for URLs that name the same source. A malformed URL is its own key."""
    address = web_address(url)
    if address is None:
        return starred(url.strip())
    parts = urlsplit(address)
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="backslashreplace")
    query = urlencode([pair for pair in pairs if not _TRACKING.fullmatch(pair[0])], errors="replace")
    path = unquote(parts.path, errors="backslashreplace").rstrip("/")
    return f"{_host_as_written(address)}{port}{path}{'?' if query else ''}{query}"


def without_tracking(url: str) -> str:
    parts = urlsplit(url)
    kept = (pair for pair in parts.query.split("&") if not _TRACKING.fullmatch(pair.partition("=")[0]))
    return parts._replace(query="&".join(kept)).geturl()


@lru_cache(maxsize=1 << 16)
def host_of(url: str) -> str:
    """The host in lower case without "www.", or "" for a malformed URL. Unicode is spelt as DNS has it."""
    host = _host_as_written(url)
    try:
        return host if host.isascii() else idna.encode(host, uts46=True).decode()
    except UnicodeError:
        return host


def _host_as_written(url: str) -> str:
    """Stored runs find their sources by keys that have this spelling."""
    host = urlsplit(web_address(url) or "").hostname or ""
    return host.removesuffix(".").removeprefix("www.")


@lru_cache(maxsize=1 << 16)
def registrable_domain(host: str) -> str:
    """The part of a host that someone registered: "y.com.vn" for "hotro.y.com.vn"."""
    parts = _suffix_list()(host)
    if parts.suffix:
        return f"{parts.domain}.{parts.suffix}".lstrip(".")
    return host if parts.ipv4 else ".".join(host.split(".")[-2:])


@cache
def _suffix_list() -> tldextract.TLDExtract:
    return tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None)  # the bundled list: stays offline
