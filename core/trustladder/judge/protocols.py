"""How each kind of model server writes a request, its reply and its errors."""

import json
import re
from typing import Any, NamedTuple

import httpx

_AZURE = (".openai.azure.com", ".openai.azure.us", ".cognitiveservices.azure.com", ".services.ai.azure.com")
_OLLAMAS_PORT = 11434
# Ollama cuts a long prompt to its context, or to half of it and two, and shows that only in its count.
_CUT_TO = (2048, 2050, 4095, 4096, 4098)
# What a provider may report under a status that says less, mostly 400.
_CAUSES = {
    "no_credit": "insufficient_quota|billing_hard_limit|credit balance is too low|API usage limits",
    "bad_key": "API_KEY_INVALID|API key (not valid|expired)|valid API key|Incorrect API key",
    "refused": "content_filter",
    "overflow": "context[ _](length|size|window)|prompt is too long",
}


class Prompt(NamedTuple):
    model: str
    system: str
    user: str
    schema: dict[str, Any]
    max_tokens: int
    effort: str | None
    context: int


class ModelReply(NamedTuple):
    text: str
    problem: str | None  # "refused", "cut_off" or "overflow"
    tokens_in: int
    tokens_out: int


class OpenAI:
    def __init__(self) -> None:
        self._refused: set[str] = set()

    def path(self, base: str) -> str:
        return f"{base.removesuffix('/chat/completions') or '/v1'}/chat/completions"

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def body(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "model": prompt.model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": prompt.schema},
            },
            "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens": prompt.max_tokens,
            **({} if "temperature" in self._refused else {"temperature": 0}),
            **({"reasoning_effort": prompt.effort} if prompt.effort else {}),
        }

    def adapts(self, body: dict[str, Any], error: str) -> bool:
        """Reasoning models refuse two parameters that local servers need. True when it is worth resending."""
        named = {name for name in ("max_tokens", "temperature") if name in body and name in error}
        if not named or "support" not in error:
            return False
        self._refused |= named
        return True

    def reply(self, sent: Any) -> ModelReply:
        choice, usage = sent["choices"][0], sent.get("usage") or {}
        ending = "content_filter" if choice["message"].get("refusal") else choice.get("finish_reason")
        was_cut = sent.get("system_fingerprint") == "fp_ollama" and usage.get("prompt_tokens") in _CUT_TO
        return ModelReply(
            choice["message"].get("content") or "",
            "overflow" if was_cut else {"content_filter": "refused", "length": "cut_off"}.get(ending),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
        )


class Azure(OpenAI):
    def path(self, base: str) -> str:
        return super().path("/openai/v1" if base in ("", "/openai") else base)

    def headers(self, key: str) -> dict[str, str]:
        is_entras_token = key.startswith("eyJ")
        return {"api-key": key} if key and not is_entras_token else super().headers(key)


class Ollama(OpenAI):
    """Its own protocol, since by OpenAI's no context can be asked for, and what exceeds it is dropped."""

    def path(self, base: str) -> str:
        return f"{re.sub('/(v1(/chat/completions)?|api(/chat)?)$', '', base)}/api/chat"

    def body(self, prompt: Prompt) -> dict[str, Any]:
        return {
            "model": prompt.model,
            "messages": super().body(prompt)["messages"],
            "format": prompt.schema,
            "options": {"temperature": 0, "num_predict": prompt.max_tokens, "num_ctx": prompt.context},
            "stream": False,
            "truncate": False,
            "shift": False,
            **({"think": prompt.effort != "none" and prompt.effort} if prompt.effort else {}),
        }

    def reply(self, sent: Any) -> ModelReply:
        return ModelReply(
            sent["message"]["content"],
            "cut_off" if sent.get("done_reason") == "length" else None,
            int(sent.get("prompt_eval_count") or 0),
            int(sent.get("eval_count") or 0),
        )


class Anthropic:
    def path(self, base: str) -> str:
        return f"{base.removesuffix('/messages').removesuffix('/v1')}/v1/messages"

    def headers(self, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01", **({"x-api-key": key} if key else {})}

    def body(self, prompt: Prompt) -> dict[str, Any]:
        """No temperature and no forced tool: some models refuse each."""
        return {
            "model": prompt.model,
            "system": prompt.system,
            "messages": [{"role": "user", "content": prompt.user}],
            "output_config": {
                "format": {"type": "json_schema", "schema": prompt.schema},
                **({"effort": prompt.effort} if prompt.effort else {}),
            },
            "max_tokens": prompt.max_tokens,
        }

    def adapts(self, body: dict[str, Any], error: str) -> bool:
        return False

    def reply(self, sent: Any) -> ModelReply:
        usage = sent.get("usage") or {}
        endings = {"refusal": "refused", "max_tokens": "cut_off", "model_context_window_exceeded": "cut_off"}
        return ModelReply(
            "".join(block["text"] for block in sent["content"] if block["type"] == "text"),
            endings.get(sent.get("stop_reason")),
            sum(
                int(usage.get(f"{kind}input_tokens") or 0) for kind in ("", "cache_read_", "cache_creation_")
            ),
            int(usage.get("output_tokens") or 0),
        )


def spoken_at(url: httpx.URL, api: str | None) -> OpenAI | Anthropic:
    """The protocol that is named, or else the one that the address suggests."""
    if api == "anthropic" or (not api and url.host.endswith(".anthropic.com")):
        return Anthropic()
    if api == "azure" or (not api and url.host.endswith(_AZURE)):
        return Azure()
    if api == "ollama" or (not api and url.port == _OLLAMAS_PORT):
        return Ollama()
    return OpenAI()


def cause_in(body: str) -> str | None:
    """The key in `_CAUSES` that an error reply speaks of."""
    return next((cause for cause, words in _CAUSES.items() if re.search(words, body, re.IGNORECASE)), None)


def complaint(body: str) -> str:
    """The words of an error reply. Gemini puts the error in a list, and Ollama's is only words."""
    try:
        sent = json.loads(body)
        error = (sent[0] if isinstance(sent, list) else sent)["error"]
        return str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError):
        return body
