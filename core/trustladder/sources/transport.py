"""An httpx transport that resolves, checks and pins the address of every request, redirects included."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import anyio
import httpx

from trustladder.clients import certificates, proxy_for, web_transport
from trustladder.errors import InputError
from trustladder.sources.page import Missing, SourceProblem, Unreadable

Address = IPv4Address | IPv6Address
ONLY_PRIVATE_HOST = "only_private_host"  # a request's extension, which narrows `allow_private` to one host
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}
_KNOWN_NAME = "example.com"  # IANA keeps it in DNS, and caches soon forget it. It is never connected to.
_CARRY_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))
_LOCAL_NAMES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


class GuardedTransport(httpx.AsyncBaseTransport):
    def __init__(self, *, allow_private: bool) -> None:
        self._allow_private = allow_private
        self._certificates = certificates()
        self._routes: dict[str | None, httpx.AsyncBaseTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        host = request.url.raw_host.decode("ascii")
        proxy = proxy_for(request.url)
        try:
            addresses = await _resolve(host)
        except socket.gaierror as error:
            if proxy is None:
                raise await _why_unknown(host, error) from None
            addresses = []  # behind a proxy, often only the proxy can look names up
        may_be_private = self._allow_private and request.extensions.get(ONLY_PRIVATE_HOST, host) == host
        if _is_private(host, addresses) and not may_be_private:
            raise Unreadable("private_address", host=host)
        if proxy and not any(address.is_loopback for address in addresses):
            return await self._route(proxy).handle_async_request(request)
        *earlier, last = addresses[:3]
        for address in earlier:
            try:
                return await self._route(None).handle_async_request(_pinned(request, address))
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._route(None).handle_async_request(_pinned(request, last))

    async def aclose(self) -> None:
        for route in self._routes.values():
            await route.aclose()

    def _route(self, proxy: str | None) -> httpx.AsyncBaseTransport:
        if proxy not in self._routes:
            try:
                self._routes[proxy] = web_transport(self._certificates, proxy)
            except InputError:
                raise Unreadable("proxy") from None
        return self._routes[proxy]


async def is_internal(url: httpx.URL) -> bool:
    host = url.raw_host.decode("ascii")
    try:
        return _is_private(host, await _resolve(host))
    except socket.gaierror:
        return _is_local_name(host)


def _is_private(host: str, addresses: list[Address]) -> bool:
    return not all(map(is_public, addresses)) if addresses else _is_local_name(host)


async def _resolve(host: str) -> list[Address]:
    try:
        return [ip_address(host)]
    except ValueError:
        pass
    found = await anyio.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    addresses = dict.fromkeys(ip_address(entry[4][0]) for entry in found)
    return sorted(addresses, key=lambda address: address.version)


async def _why_unknown(host: str, error: socket.gaierror) -> SourceProblem:
    """Offline, some systems say "no such host" of every name, so it is believed only if a real one is found.

    This asks nothing of the run's other hosts, so a source fares the same alone, in a run and on a worker.
    """
    if error.errno in _NO_SUCH_NAME:
        with suppress(socket.gaierror):
            await _resolve(_KNOWN_NAME)
            return Missing("no_such_host", host=host)
    return Unreadable("no_dns", host=host)


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRY_IPV4):
            return is_public(IPv4Address(address.packed[-4:]))
        if (
            address.is_site_local
            or address.is_reserved
            or (address.sixtofour and not is_public(address.sixtofour))
        ):
            return False
    return address.is_global and not address.is_multicast


def _is_local_name(host: str) -> bool:
    name = host.removesuffix(".")
    return "." not in name or name.endswith(_LOCAL_NAMES)


def _pinned(request: httpx.Request, address: Address) -> httpx.Request:
    """The same request to the address that was checked, so that a second look-up cannot give another."""
    return httpx.Request(
        request.method,
        request.url.copy_with(host=str(address)),
        headers=request.headers,
        stream=request.stream,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode("ascii")},
    )
