"""What a reviewer has begun on each item, until it is saved or they cancel it."""

from dataclasses import dataclass, field

from trustladder import services
from trustladder.ui import typed


@dataclass
class Draft:
    """The browser holds the text, under these keys."""

    note: str = field(default_factory=typed.new_key)
    form: str = field(default_factory=typed.new_key)
    asking: services.Choice | None = None  # the choice whose form is open

    def close_form(self) -> None:
        self.asking, self.form = None, typed.new_key()

    def clear_note(self) -> None:
        self.note = typed.new_key()


class Drafts:
    def __init__(self) -> None:
        self.bulk = Draft()
        self._by_item: dict[str, Draft] = {}

    def of(self, item: services.Item) -> Draft:
        names = [item.id]
        if item.kind is services.Kind.CONFLICT:  # in the next run it has the same facts, but maybe another id
            names = [f"conflict of {graded.fact.id}" for graded in item.facts]
        name = next((name for name in names if name in self._by_item), names[0])
        return self._by_item.setdefault(name, Draft())
