"""Who may open the dashboard, as its administrator set it in the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from pydantic import SecretStr
from pydantic_settings import BaseSettings

from trustladder.errors import InputError, TrustLadderError
from trustladder.messages import message
from trustladder.settings import Settings, is_loopback

SHORTEST_COOKIE_SECRET = 32
_OPTIONAL = ("viewers", "oidc_scopes")
_GOOGLE = "accounts.google.com"
_OKTAS_OWN_ISSUER = re.compile(r"https://[^/]+\.okta(preview|-emea)?\.com/?")
_ENTRY = re.compile(r"[^@\s]*@[^@\s*]+|(group|id):.+")


class Role(Enum):
    VIEWER = auto()
    REVIEWER = auto()


class Forbidden(TrustLadderError):
    def __init__(self) -> None:
        super().__init__(message("sign_in.reviewers_only"))


@dataclass(frozen=True)
class Person:
    name: str
    role: Role | None


class SignIn(BaseSettings):
    model_config = Settings.model_config

    url: str = ""  # where people open the dashboard
    oidc_issuer: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: SecretStr = SecretStr("")
    oidc_scopes: str = ""  # beyond openid, email and profile
    cookie_secret: SecretStr = SecretStr("")
    reviewers: str = ""
    viewers: str = ""

    @property
    def is_on(self) -> bool:
        """Whether sign-in is required.

        Any one setting turns it on, so a forgotten one leaves nothing open.
        """
        return any(value for name, value in self if name != "url")

    def check(self) -> None:
        if self.url:
            _check_address("url", self.url, protected=self.is_on)
        if not self.is_on:
            return
        if missing := [_variable(name) for name, value in self if not value and name not in _OPTIONAL]:
            raise InputError(message("sign_in.setup.missing", names=", ".join(missing)))
        _check_address("oidc_issuer", self.oidc_issuer, protected=True)
        if len(self.cookie_secret) < SHORTEST_COOKIE_SECRET:
            raise InputError(message("sign_in.setup.short_secret", count=SHORTEST_COOKIE_SECRET))
        for entry in _entries(f"{self.reviewers},{self.viewers}"):
            if not _ENTRY.fullmatch(entry):
                raise InputError(message("sign_in.setup.bad_entry", entry=entry))
        if find_spec("authlib") is None:
            raise InputError(message("sign_in.setup.no_extra"))
        from trustladder.ui import sign_in_provider  # Authlib is an extra

        sign_in_provider.route_to(
            self.oidc_issuer
        )  # a proxy or certificates that can't be used are refused now

    def secrets(self) -> dict[str, Any]:
        """What `st.login` would otherwise read from a secrets.toml. Its client is made ready too."""
        self.check()
        if not self.is_on:
            return {}
        from trustladder.ui import sign_in_provider  # Authlib is an extra

        sign_in_provider.install(self)
        auth = {
            "redirect_uri": f"{self.url.rstrip('/')}/oauth2callback",
            "server_metadata_url": f"{self.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            "client_id": self.oidc_client_id,
            "client_secret": self.oidc_client_secret.get_secret_value(),
            "cookie_secret": self.cookie_secret.get_secret_value(),
            "client_kwargs": {"scope": self._scopes()},
        }
        return {"auth": auth}

    def lacks(self, claims: Mapping[str, Any]) -> bool:
        """Whether the provider may have more to say at its userinfo endpoint, as Okta does."""
        return "email_verified" not in claims or bool(self._groups() and "groups" not in claims)

    def completed(self, claims: Mapping[str, Any], userinfo: Mapping[str, Any]) -> dict[str, Any]:
        """The ID token's claims, with what it left out. An email and its mark come from one place."""
        if userinfo.get("sub") != claims["sub"]:
            raise ValueError("the userinfo is another account's")
        more = {"groups": sorted(_groups_in(userinfo) & self._groups())}  # all of them may not fit a cookie
        email = {key: userinfo.get(key) for key in ("email", "email_verified")}
        is_news = "email_verified" in userinfo and "email_verified" not in claims
        return {"name": userinfo.get("name"), **more, **claims, **(email if is_news else {})}

    def person(self, claims: Mapping[str, Any]) -> Person:
        """Whom the provider's claims describe. An email that it has not verified could be anyone's."""
        account = f"id:{claims['sub']}"
        known_as = {account, *(f"group:{name}" for name in _groups_in(claims))}
        if claims.get("email_verified") in (True, "true") and "@" in str(claims.get("email")):
            account = _lowered(claims["email"])
            domain = account.rpartition("@")[2]
            known_as |= {account, f"@{domain}"} if self._is_member(claims, domain) else {account}
        lists = {Role.REVIEWER: self.reviewers, Role.VIEWER: self.viewers}
        role = next((role for role, listed in lists.items() if known_as & set(_entries(listed))), None)
        # People choose their own display names, so the account always goes with it.
        name = " ".join(str(claims.get("name") or "").split())[:80]
        return Person(f"{name} ({account})" if name else account, role)

    def _is_member(self, claims: Mapping[str, Any], domain: str) -> bool:
        """Anyone who once had a company's address can keep a private Google account under it."""
        is_google = urlsplit(self.oidc_issuer).hostname == _GOOGLE
        return not is_google or domain in ("gmail.com", _lowered(str(claims.get("hd"))))

    def _groups(self) -> set[str]:
        entries = _entries(f"{self.reviewers},{self.viewers}")
        return {entry.removeprefix("group:") for entry in entries if entry.startswith("group:")}

    def _scopes(self) -> str:
        """Okta tells groups only if asked, and other providers refuse a scope that they don't know."""
        groups = ["groups"] if self._groups() and _OKTAS_OWN_ISSUER.fullmatch(self.oidc_issuer) else []
        more = self.oidc_scopes.replace(",", " ").split()
        return " ".join(dict.fromkeys(["openid", "email", "profile", *groups, *more]))


def check_listening(host: str, sign_in: SignIn, *, no_sign_in: bool) -> None:
    if sign_in.is_on and no_sign_in:
        raise InputError(message("sign_in.setup.both"))
    if not (is_loopback(host) or sign_in.is_on or no_sign_in):
        raise InputError(message("sign_in.setup.exposed", host=host or "0.0.0.0"))


def _groups_in(claims: Mapping[str, Any]) -> set[str]:
    groups = claims.get("groups") or []
    return {groups} if isinstance(groups, str) else set(map(str, groups))


def _entries(listed: str) -> list[str]:
    entries = filter(None, map(str.strip, re.split("[,\n]", listed)))
    return [entry if entry.startswith(("group:", "id:")) else _lowered(entry) for entry in entries]


def _lowered(email: str) -> str:
    """ASCII letters only: str.lower() would turn a Kelvin sign into someone else's k."""
    return email.encode().lower().decode()


def _variable(name: str) -> str:
    return f"TRUSTLADDER_{name.upper()}"


def _check_address(name: str, url: str, *, protected: bool) -> None:
    """The value is never shown, in case a secret was pasted in its place."""
    try:
        scheme, host = urlsplit(url).scheme, urlsplit(url).hostname
    except ValueError:
        scheme, host = "", None
    if not (host and (scheme == "https" or (scheme == "http" and (is_loopback(host) or not protected)))):
        raise InputError(message("sign_in.setup.bad_address", name=_variable(name)))
