"""The address and key of a service that the user has chosen."""

import re

import httpx
from pydantic import SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class ServerSettings(BaseSettings):
    """There is no default address: text goes only where the user sends it."""

    model_config = SettingsConfigDict(env_ignore_empty=True)

    url: str
    key: SecretStr = SecretStr("")

    def without_key(self, text: str) -> str:
        key = self.key.get_secret_value()
        return text.replace(key, "***") if len(key) >= 8 else text  # a shorter one may be an ordinary word

    @field_validator("url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        try:
            address = httpx.URL(url.strip())
        except httpx.InvalidURL:
            raise ValueError from None
        if address.scheme not in ("http", "https") or not address.host or address.userinfo:  # httpx logs it
            raise ValueError
        return str(address)

    @field_validator("key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[!-~]*", secret := key.get_secret_value().strip()):
            raise ValueError
        return SecretStr(secret)
