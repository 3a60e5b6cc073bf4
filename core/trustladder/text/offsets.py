from bisect import bisect_left
from itertools import accumulate

_BLOCK = 128


class Offsets:
    """Where each of a text's parts starts, worked out only in the blocks that are asked for."""

    def __init__(self, parts: list[str]) -> None:
        self._parts = parts
        blocks = (parts[at : at + _BLOCK] for at in range(0, len(parts) - _BLOCK + 1, _BLOCK))
        self._block_starts = list(accumulate(map(len, map("".join, blocks)), initial=0))
        self._blocks: dict[int, list[int]] = {}

    def start_of(self, part: int) -> int:
        block, inner = divmod(part, _BLOCK)
        return self._starts_in(block)[inner]

    def ended_before(self, offset: int) -> int:
        """How many parts end before an offset."""
        block = max(0, bisect_left(self._block_starts, offset) - 1)
        return block * _BLOCK + max(0, bisect_left(self._starts_in(block), offset) - 1)

    def _starts_in(self, block: int) -> list[int]:
        if block not in self._blocks:
            lengths = map(len, self._parts[block * _BLOCK : (block + 1) * _BLOCK])
            self._blocks[block] = list(accumulate(lengths, initial=self._block_starts[block]))
        return self._blocks[block]
