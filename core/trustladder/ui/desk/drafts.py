"""What a reviewer has begun on each item, until it is saved or they cancel it."""

from dataclasses import dataclass, field

from trustladder import services
from trustladder.ui import text_boxes


@dataclass
class ItemDraft:
    """The browser holds the text, under these keys."""

    note: str = field(default_factory=text_boxes.new_key)
    form: str = field(default_factory=text_boxes.new_key)
    asking: services.Choice | None = None  # the choice whose form is open

    def close_form(self) -> None:
        self.asking, self.form = None, text_boxes.new_key()

    def clear_note(self) -> None:
        self.note = text_boxes.new_key()


class Drafts:
    def __init__(self) -> None:
        self.bulk = ItemDraft()
        self._by_item: dict[str, ItemDraft] = {}

    def of(self, item: services.QueueItem) -> ItemDraft:
        names = [item.id]
        if (
            item.kind is services.ItemKind.CONFLICT
        ):  # in the next run it has the same facts, but maybe another id
            names = [f"conflict of {graded.fact.id}" for graded in item.facts]
        name = next((name for name in names if name in self._by_item), names[0])
        return self._by_item.setdefault(name, ItemDraft())
