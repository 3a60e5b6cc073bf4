"""One schema-bound request at a time, to a server that speaks OpenAI's protocol or Anthropic's."""

import json
import re
import threading
import time
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar

import httpx
from pydantic import BaseModel, Field, ValidationError
from pydantic_settings import SettingsConfigDict

from trustladder.errors import TrustLadderError
from trustladder.judge import protocols
from trustladder.judge.interface import JudgeError
from trustladder.judge.server import ServerSettings
from trustladder.messages import Message, message

Shape = TypeVar("Shape", bound=BaseModel)

_WAITS = (1.0, 4.0, 15.0)  # seconds before each retry, unless the server names its own
_LONGEST_WAIT = 60
_OUTAGES_IN_A_ROW = 3  # then the server is taken to be down
_TEMPORARY = frozenset((408, 409, 429, 500, 502, 503, 504, 529))
_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?|```\s*\Z", re.DOTALL)


class LLMSettings(ServerSettings):
    """TRUSTLADDER_LLM_<NAME>."""

    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_LLM_")

    model: str
    api: Literal["openai", "anthropic"] | None = None  # by default, told from the address
    max_calls: int = Field(1000, ge=0)
    max_tokens: int = Field(2000, ge=1)
    timeout: float = Field(180, gt=0)
    parallel: int = Field(4, ge=1)


class Unanswered(TrustLadderError):
    """One request failed. Others may still succeed."""


@dataclass(slots=True)
class Usage:
    calls: int = 0  # retries too
    tokens_in: int = 0
    tokens_out: int = 0


class Client:
    """Make one for each run, since the cap on calls is the client's. Threads may share it."""

    def __init__(self, settings: LLMSettings) -> None:
        self.settings = settings
        self.usage = Usage()
        url = httpx.URL(settings.url)
        api = settings.api or ("anthropic" if url.host.endswith(".anthropic.com") else "openai")
        self._protocol = protocols.Anthropic() if api == "anthropic" else protocols.OpenAI()
        self._url = url.copy_with(path=self._protocol.path(url.path.rstrip("/")))
        self._lock = threading.Lock()
        self._outages = 0
        self._stopped: Message | None = None

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls(LLMSettings())  # type: ignore[call-arg]
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            problem = "llm_unset" if fault["type"] == "missing" else "llm_invalid"
            name = f"TRUSTLADDER_LLM_{fault['loc'][0]}".upper()
            raise JudgeError(message(f"judge.setup.{problem}", name=name)) from None

    def request(self, instructions: str, data: Any, shape: type[Shape]) -> Shape:
        """`data` travels as JSON, apart from the instructions. Raises Unanswered.

        For strict servers, `shape` must forbid extra fields and have no defaults, bounds or nested models.
        """
        schema = shape.model_json_schema()
        # Some servers take the schema without showing it to the model.
        system = f"{instructions}\n\nReply with JSON alone, to this schema: {json.dumps(schema)}"
        prompt = protocols.Prompt(
            self.settings.model,
            system,
            json.dumps(data, ensure_ascii=False).encode(errors="replace").decode(),
            schema,
            self.settings.max_tokens,
        )
        response = self._send(prompt)
        try:
            reply = self._protocol.reply(json.loads(self.settings.without_key(response.text)))
            with self._lock:
                self.usage.tokens_in += reply.tokens_in
                self.usage.tokens_out += reply.tokens_out
            if reply.problem:
                raise Unanswered(message(f"judge.not.{reply.problem}"))
            return shape.model_validate_json(_WRAPPING.sub("", reply.text))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unanswered(message("judge.not.malformed")) from None

    def _send(self, prompt: protocols.Prompt) -> httpx.Response:
        waits = iter(_WAITS)
        while True:
            self._count_call()
            body, asked_for = self._protocol.body(prompt), None
            try:
                response = self._post(body)
            except httpx.HTTPError as error:
                timed_out = isinstance(error, httpx.TimeoutException)
                failure = message("judge.not.timed_out" if timed_out else "judge.not.unreachable")
            else:
                if response.is_success:
                    self._outages = 0
                    return response
                if response.status_code == 400 and self._protocol.adapts(body, response.text):
                    continue
                failure, asked_for = self._temporary_failure(response), _retry_after(response)
            wait = next(waits, None)
            if wait is None or (asked_for or 0) > _LONGEST_WAIT:
                self._outages += 1
                if self._outages >= _OUTAGES_IN_A_ROW:
                    self._stopped = failure
                raise Unanswered(failure)
            time.sleep(wait if asked_for is None else asked_for)

    def _post(self, body: dict[str, Any]) -> httpx.Response:
        """Redirects are not followed: the key would go with them."""
        headers = self._protocol.headers(self.settings.key.get_secret_value())
        return httpx.post(
            self._url,
            json=body,
            headers=headers,
            timeout=self.settings.timeout,
            trust_env=not self.settings.is_here,
        )

    def _count_call(self) -> None:
        with self._lock:
            if self._stopped:
                raise Unanswered(self._stopped)
            if self.usage.calls >= self.settings.max_calls:
                raise Unanswered(message("judge.not.capped", calls=self.settings.max_calls))
            self.usage.calls += 1

    def _temporary_failure(self, response: httpx.Response) -> Message:
        """Raises what no retry would mend. What every request would meet also stops the rest."""
        status = response.status_code
        if status in (401, 403):  # the reply may repeat part of the key, so none of it is kept
            self._stopped = message("judge.not.bad_key", status=status)
        elif status == 402 or (status == 429 and "insufficient_quota" in response.text):
            self._stopped = message("judge.not.no_credit")
        elif status in (404, 405) or response.is_redirect:
            self._stopped = message("judge.not.not_found", status=status)
        elif status in _TEMPORARY:
            return message("judge.not.busy", status=status)
        else:
            cause = " ".join(self.settings.without_key(protocols.complaint(response.text)).split())[:200]
            raise Unanswered(message("judge.not.declined", status=status, cause=cause))
        raise Unanswered(self._stopped)


def _retry_after(response: httpx.Response) -> float | None:
    seconds = response.headers.get("retry-after", "")
    return float(seconds) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", seconds) else None
