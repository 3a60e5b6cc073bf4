"""One schema-bound request at a time, to the server of a language model."""

import json
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeVar

import httpx
import stamina
from pydantic import BaseModel, Field, ValidationError
from pydantic_settings import SettingsConfigDict

from trustladder.clients import WORTH_RETRYING, Busy, fault_of, if_passing, service_client
from trustladder.errors import TrustLadderError
from trustladder.judge import protocols
from trustladder.judge.interface import JudgeError
from trustladder.judge.server import ServerSettings
from trustladder.messages import Message, message

Shape = TypeVar("Shape", bound=BaseModel)

_ATTEMPTS = 4
_LONGEST_WAIT = 60
_OUTAGES_IN_A_ROW = 3  # then the server is taken to be down
_DECLINED_ALIKE = 5  # before any answer: then the fault is in what all requests share
_TEMPORARY = (*WORTH_RETRYING, 409, 529)
_SLOW_DOWN = (429, 529)
_REPLY_TOKENS = (2000, 16000)  # a server with a small context refuses the second, and reasoning needs it
_WRAPPING = re.compile(r"\A\s*(?:<think>.*?</think>\s*)?(?:```(?:json)?)?|```\s*\Z", re.DOTALL)


class LLMSettings(ServerSettings):
    """Read from the variables TRUSTLADDER_LLM_<NAME>."""

    model_config = SettingsConfigDict(env_prefix="TRUSTLADDER_LLM_")

    model: str
    api: Literal["openai", "anthropic", "azure", "ollama"] | None = None  # by default, told from the address
    max_calls: int = Field(1000, ge=0)
    max_tokens: int | None = Field(None, ge=1)
    effort: str | None = Field(None, pattern="^[a-z]+$")  # each provider has levels of its own
    context: int = Field(16384, ge=1)  # only Ollama is asked for one
    retry_seconds: float = Field(300, gt=0)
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
        self._http = service_client(url, settings.timeout)
        self._protocol = protocols.spoken_at(url, settings.api)
        self._url = url.copy_with(path=self._protocol.path(url.path.rstrip("/")))
        self._lock = threading.Lock()
        self._caps = (settings.max_tokens,) if settings.max_tokens else _REPLY_TOKENS
        self._outages = 0
        self._declined: list[Message] | None = []  # None once the server has answered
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

    @contextmanager
    def threads(self) -> Iterator[ThreadPoolExecutor]:
        """A pool to make requests in. After Ctrl+C, no more calls are paid for, and none is tried again."""
        with ThreadPoolExecutor(self.settings.parallel) as pool:
            try:
                yield pool
            except BaseException:
                self._stopped = message("judge.not.unread")
                raise

    def request(self, instructions: str, data: Any, shape: type[Shape]) -> Shape:
        """The model's reply as `shape`.

        `data` travels as JSON, apart from the instructions. Raises Unanswered.

        For strict servers, `shape` must forbid extra fields and have no defaults, bounds or nested models.
        """
        schema = shape.model_json_schema()
        # Some servers take the schema without showing it to the model.
        system = f"{instructions}\n\nReply with JSON alone, to this schema: {json.dumps(schema)}"
        user = json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()
        settings = self.settings
        try:
            for cap in self._caps:
                prompt = protocols.Prompt(
                    settings.model, system, user, schema, cap, settings.effort, settings.context
                )
                reply = self._protocol.reply(json.loads(settings.without_key(self._send(prompt).text)))
                with self._lock:
                    self.usage.tokens_in += reply.tokens_in
                    self.usage.tokens_out += reply.tokens_out
                if reply.problem != "cut_off":
                    break
            if reply.problem:
                raise Unanswered(message(f"judge.not.{reply.problem}"))
            if cap > self._caps[0]:  # this model needs the room, so no later reply is paid for twice
                self._caps = (cap,)
            return shape.model_validate_json(_WRAPPING.sub("", reply.text))
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unanswered(message("judge.not.malformed")) from None

    def _send(self, prompt: protocols.Prompt) -> httpx.Response:
        """A rate limit is waited out for minutes, since it lifts. Any other fault gets a few tries."""
        patience = self.settings.retry_seconds
        after_limit, after_fault = if_passing(patience), if_passing(_LONGEST_WAIT, httpx.TimeoutException)
        waiting = stamina.retry(
            on=lambda error: _is_a_limit(error) and after_limit(error),
            attempts=None,
            timeout=patience,
            wait_initial=1,
            wait_max=20,
        )
        retrying = stamina.retry(
            on=lambda error: not _is_a_limit(error) and after_fault(error),
            attempts=_ATTEMPTS,
            timeout=None,
            wait_initial=1,
            wait_max=15,
            wait_exp_base=4,
        )
        try:
            return waiting(retrying(lambda: self._post(prompt)))()  # stamina would log an argument
        except Busy as busy:
            failure = message("judge.not.busy", status=busy.status)
        except httpx.HTTPError as error:
            failure = message(f"judge.not.{fault_of(error)}")
        self._outages += 1
        if self._outages >= _OUTAGES_IN_A_ROW:
            self._stopped = failure
        raise Unanswered(failure)

    def _post(self, prompt: protocols.Prompt) -> httpx.Response:
        headers = self._protocol.headers(self.settings.key.get_secret_value())
        while True:
            self._count_call()
            body = self._protocol.body(prompt)
            response = self._http.post(self._url, json=body, headers=headers)
            if response.is_success:
                self._outages, self._declined = 0, None
                return response
            if not (response.status_code == 400 and self._protocol.adapts(body, response.text)):
                raise self._failure(response)

    def _count_call(self) -> None:
        with self._lock:
            if self._stopped:
                raise Unanswered(self._stopped)
            if self.usage.calls >= self.settings.max_calls:
                raise Unanswered(message("judge.not.capped", calls=self.settings.max_calls))
            self.usage.calls += 1

    def _failure(self, response: httpx.Response) -> Busy | Unanswered:
        """Busy where a retry may mend it. What every request would meet also stops the rest."""
        status, cause = response.status_code, protocols.cause_in(response.text)
        if status == 402 or cause == "no_credit":
            self._stopped = message("judge.not.no_credit")
        elif status in _TEMPORARY:
            return Busy(response)
        elif status in (401, 403) or cause == "bad_key":  # the reply may repeat part of the key
            self._stopped = message("judge.not.bad_key", status=status)
        elif status in (404, 405) or response.is_redirect:
            self._stopped = message("judge.not.not_found", status=status)
        elif cause:
            return Unanswered(message(f"judge.not.{cause}"))
        else:
            words = " ".join(self.settings.without_key(protocols.complaint(response.text)).split())[:200]
            failure = message("judge.not.declined", status=status, cause=words)
            if (declined := self._declined) is not None:
                declined.append(failure)
                if declined.count(failure) >= _DECLINED_ALIKE:
                    self._stopped = failure
            return Unanswered(failure)
        return Unanswered(self._stopped)


def _is_a_limit(error: BaseException) -> bool:
    return isinstance(error, Busy) and error.status in _SLOW_DOWN
