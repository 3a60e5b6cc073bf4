from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Figure:
    written: str
