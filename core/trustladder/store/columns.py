"""Column types that hold our values and behave alike on SQLite and PostgreSQL."""

import base64
import json
import re
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import DateTime, Dialect, Text, TypeDecorator

from trustladder.rules.passwords import starred

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_BASE64 = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class DamagedValue(Exception):
    """What a row holds is not what was written."""


class Plain(TypeDecorator[str]):
    """Text, less the characters that PostgreSQL or UTF-8 can't hold, and less the passwords of URLs."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", starred(value))


class OneOf(TypeDecorator[StrEnum]):
    """An enum as its text, so that a new member needs no migration."""

    impl = Text
    cache_ok = True

    def __init__(self, members: type[StrEnum]) -> None:
        super().__init__()
        self.members = members

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return self.read(value)

    def read(self, value: str | None) -> StrEnum | None:
        try:
            return None if value is None else self.members(value)
        except ValueError as error:
            raise DamagedValue from error


class Json(TypeDecorator[Any]):
    """A value of the given type, as JSON text less the passwords of URLs."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._adapter: TypeAdapter[Any] = TypeAdapter(
            shape | None, config=_BASE64
        )  # a bare dataclass takes none

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else starred(self._json(value))

    def _json(self, value: Any) -> str:
        try:
            return self._adapter.dump_json(value).decode()
        except ValueError:  # half a character, or an unknown column that holds some Python object
            plain = self._adapter.dump_python(value)
            return _UNSTORABLE.sub("\ufffd", json.dumps(plain, default=_written, ensure_ascii=False))

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return self.read(value)

    def read(self, value: str | None) -> Any:
        try:
            return None if value is None else self._adapter.validate_json(value)
        except ValueError as error:
            raise DamagedValue from error


def _written(value: object) -> str:
    return base64.urlsafe_b64encode(value).decode() if isinstance(value, bytes) else str(value)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no time zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)
