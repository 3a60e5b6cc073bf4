"""A list that is read a slice at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True)
class LazyList(Sequence[Item], Generic[Item]):
    length: int
    read: Callable[[int, int], Sequence[Item]]  # from a start to a stop

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Item]:
        return iter(self.read(0, self.length) if self.length else ())

    def __getitem__(self, index: int | slice) -> Any:
        places = range(self.length)[index]
        if isinstance(places, int):
            return self.read(places, places + 1)[0]
        return self.read(places.start, places.stop)[:: places.step] if places else []
