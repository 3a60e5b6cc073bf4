"""How OpenAI's chat completions and Anthropic's messages each write a request and its reply."""

import json
from typing import Any, NamedTuple


class Prompt(NamedTuple):
    model: str
    system: str
    user: str
    schema: dict[str, Any]
    max_tokens: int


class Reply(NamedTuple):
    text: str
    problem: str | None  # "refused" or "cut_off"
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
        }

    def adapts(self, body: dict[str, Any], error: str) -> bool:
        """Reasoning models refuse two parameters that local servers need. True when it is worth resending."""
        named = {name for name in ("max_tokens", "temperature") if name in body and name in error}
        if not named or "support" not in error:
            return False
        self._refused |= named
        return True

    def reply(self, sent: Any) -> Reply:
        choice, usage = sent["choices"][0], sent.get("usage") or {}
        ending = "content_filter" if choice["message"].get("refusal") else choice.get("finish_reason")
        return Reply(
            choice["message"].get("content") or "",
            {"content_filter": "refused", "length": "cut_off"}.get(ending),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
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
            "output_config": {"format": {"type": "json_schema", "schema": prompt.schema}},
            "max_tokens": prompt.max_tokens,
        }

    def adapts(self, body: dict[str, Any], error: str) -> bool:
        return False

    def reply(self, sent: Any) -> Reply:
        usage = sent.get("usage") or {}
        endings = {"refusal": "refused", "max_tokens": "cut_off", "model_context_window_exceeded": "cut_off"}
        return Reply(
            "".join(block["text"] for block in sent["content"] if block["type"] == "text"),
            endings.get(sent.get("stop_reason")),
            sum(
                int(usage.get(f"{kind}input_tokens") or 0) for kind in ("", "cache_read_", "cache_creation_")
            ),
            int(usage.get("output_tokens") or 0),
        )


def complaint(body: str) -> str:
    """The words of an error reply, which both protocols put in the same place."""
    try:
        return str(json.loads(body)["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return body
