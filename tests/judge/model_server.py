"""A language model's server on loopback. It speaks one protocol, and refuses what a real one would."""

import json
from contextlib import suppress

from web_server import Request, WebServer

KEY = "sk-test-0123456789abcdef"
ENDINGS = {"openai": {"cut": "length", "refused": "content_filter", None: "stop"},
           "anthropic": {"cut": "max_tokens", "refused": "refusal", None: "end_turn"}}  # fmt: skip


def critique(verdict, *evidence, reason="Because."):
    return json.dumps({"evidence": evidence, "reason": reason, "verdict": verdict})


class Call(Request):
    def do_POST(self):
        server = self.server
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.data = json.loads(self.body["messages"][-1]["content"])
        server.requests.append(self)
        if server.api == "openai":
            path, key = "/v1/chat/completions", self.headers.get("Authorization", "").removeprefix("Bearer ")
            schema = self.body["response_format"]["json_schema"]["schema"]
        else:
            path, key = "/v1/messages", self.headers["anthropic-version"] and self.headers["x-api-key"]
            schema = self.body["max_tokens"] and self.body["output_config"]["format"]["schema"]
        with suppress(ConnectionError):
            if self.path != path:
                self.fail(404, "No such route")
            elif key != KEY:
                self.fail(401, f"Incorrect key: {key}")
            elif schema["additionalProperties"] or set(schema["required"]) != set(schema["properties"]):
                self.fail(400, "The schema is not strict")
            else:
                server.respond(self)

    def fail(self, status, words, headers=None, **details):
        self.answer(json.dumps({"error": {"message": words, **details}}), status=status, headers=headers)

    def say(self, text, ending=None):
        stop = ENDINGS[self.server.api][ending]
        if self.server.api == "openai":
            reply = {"choices": [{"message": {"content": text}, "finish_reason": stop}]}
            reply["usage"] = {"prompt_tokens": 100, "completion_tokens": 10}
        else:
            reply = {"content": [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": text}]}
            reply |= {
                "stop_reason": stop,
                "usage": {"input_tokens": 40, "cache_read_input_tokens": 60, "output_tokens": 10},
            }
        self.answer(json.dumps(reply))

    def approve(self):
        self.say(critique("supported", self.data["passages"][-1]))


class ModelServer(WebServer):
    """It approves everything until `respond` is set to another function of the call."""

    def __init__(self, api):
        super().__init__()
        self.RequestHandlerClass, self.api, self.respond = Call, api, Call.approve
        settings = {"URL": self.url("/v1"), "MODEL": "critic", "KEY": KEY, "API": api}
        self.environment = {f"TRUSTLADDER_LLM_{name}": value for name, value in settings.items()}

    def doubt(self, *words):
        """Finds no support for a claim that has one of these words."""
        self.respond = lambda call: (
            call.say(critique("not_stated", reason="The page says less."))
            if any(word in call.data["claim"] for word in words)
            else call.approve()
        )
