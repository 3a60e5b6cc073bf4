"""What the environment can set, as TRUSTLADDER_<NAME>."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_", env_ignore_empty=True)

    db: str = ""
    monitor: str = ""  # a file of weights from `trustladder fit`
    nli_model: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"  # or a folder


def database(db: str | Path | None = None) -> str:
    """A path or URL: the one given, else TRUSTLADDER_DB, else a file in the user's data folder."""
    return str(db or Settings().db or user_data_path("trustladder", appauthor=False) / "trustladder.db")
