"""Layer 4: a model's second opinion. It can flag and lower, and never raises a grade."""

from dataclasses import asdict

from trustladder.errors import InputError
from trustladder.judge.interface import Judge
from trustladder.messages import Message, message

NAMES = ("none", "local", "llm")


def open_judge(name: str) -> Judge | None:
    """The judge of that name, or None for "none". Each back end is imported only when asked for."""
    if name not in NAMES:
        raise InputError(message("judge.setup.unknown", name=name, names=", ".join(NAMES)))
    if name == "local":
        from trustladder.judge.local import LocalJudge

        return LocalJudge()
    if name == "llm":
        from trustladder.judge.llm import Client
        from trustladder.judge.llm_judge import LLMJudge

        return LLMJudge(Client.from_environment())
    return None


def usage_of(judge: object) -> Message | None:
    """The calls and tokens so far, of a judge or client that spends any."""
    usage = getattr(judge, "usage", None)
    return usage and message("judge.summary.usage", **asdict(usage))
