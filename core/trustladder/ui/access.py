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
    cookie_secret: SecretStr = SecretStr("")
    reviewers: str = ""
    viewers: str = ""

    @property
    def is_on(self) -> bool:
        """Any one setting turns it on, so that a forgotten one cannot leave the dashboard open."""
        return any(value for name, value in self if name != "url")

    def check(self) -> None:
        if self.url:
            _check_address("url", self.url, protected=self.is_on)
        if not self.is_on:
            return
        if missing := [_variable(name) for name, value in self if not value and name != "viewers"]:
            raise InputError(message("sign_in.setup.missing", names=", ".join(missing)))
        _check_address("oidc_issuer", self.oidc_issuer, protected=True)
        if len(self.cookie_secret) < SHORTEST_COOKIE_SECRET:
            raise InputError(message("sign_in.setup.short_secret", count=SHORTEST_COOKIE_SECRET))
        for entry in _entries(f"{self.reviewers},{self.viewers}"):
            if not _ENTRY.fullmatch(entry):
                raise InputError(message("sign_in.setup.bad_entry", entry=entry))
        if find_spec("authlib") is None:
            raise InputError(message("sign_in.setup.no_extra"))

    def secrets(self) -> dict[str, Any]:
        """What `st.login` would otherwise read from a secrets.toml."""
        self.check()
        auth = {
            "redirect_uri": f"{self.url.rstrip('/')}/oauth2callback",
            "server_metadata_url": f"{self.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            "client_id": self.oidc_client_id,
            "client_secret": self.oidc_client_secret.get_secret_value(),
            "cookie_secret": self.cookie_secret.get_secret_value(),
        }
        return {"auth": auth} if self.is_on else {}

    def person(self, claims: Mapping[str, Any]) -> Person:
        """Whom the provider's claims describe. An email that it has not verified could be anyone's."""
        account = f"id:{claims['sub']}"
        groups = claims.get("groups") or []
        known_as = {account, *(f"group:{name}" for name in ([groups] if isinstance(groups, str) else groups))}
        if claims.get("email_verified") in (True, "true") and "@" in str(claims.get("email")):
            account = _lowered(claims["email"])
            known_as |= {account, account[account.rindex("@") :]}
        lists = {Role.REVIEWER: self.reviewers, Role.VIEWER: self.viewers}
        role = next((role for role, listed in lists.items() if known_as & set(_entries(listed))), None)
        # People choose their own display names, so the account always goes with it.
        name = " ".join(str(claims.get("name") or "").split())[:80]
        return Person(f"{name} ({account})" if name else account, role)


def check_listening(host: str, sign_in: SignIn, *, no_sign_in: bool) -> None:
    if sign_in.is_on and no_sign_in:
        raise InputError(message("sign_in.setup.both"))
    if not (is_loopback(host) or sign_in.is_on or no_sign_in):
        raise InputError(message("sign_in.setup.exposed", host=host or "0.0.0.0"))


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
