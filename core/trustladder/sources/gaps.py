"""What went unread in a search for facts."""

from dataclasses import dataclass

from trustladder.messages import Message, say


@dataclass(frozen=True)
class Gap:
    """Something that went unread, so what it says is unknown."""

    where: str
    reason: Message
    parts: tuple[int, ...] = ()  # none for the whole of it
    of: int = 1
    wording: str = "extract.gap"

    def say(self, language: str) -> str:
        parts = ", ".join(map(str, self.parts))
        key = self.wording if len(self.parts) in (0, self.of) else "extract.gap_in_parts"
        return say(key, language, where=self.where, parts=parts, of=self.of, reason=self.reason.say(language))
