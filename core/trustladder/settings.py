"""What the environment can set, as TRUSTLADDER_<NAME>."""

from ipaddress import ip_address
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from trustladder.errors import InputError
from trustladder.messages import message


class Numbers(BaseSettings):
    """Settings that hold no secret, so that a bad value can be shown."""

    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_", env_ignore_empty=True, allow_inf_nan=False)

    @classmethod
    def current(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            name = f"TRUSTLADDER_{fault['loc'][0]}".upper()
            raise InputError(message("sources.bad_limit", name=name, value=str(fault["input"]))) from None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_", env_ignore_empty=True)

    db: str = ""
    monitor: str = ""  # a file of weights from `trustladder fit`
    nli_model: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"  # or a folder


def database(db: str | Path | None = None) -> str:
    """A path or URL: the one given, else TRUSTLADDER_DB, else a file in the user's data folder."""
    return str(db or Settings().db or user_data_path("trustladder", appauthor=False) / "trustladder.db")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
