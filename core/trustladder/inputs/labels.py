"""A researcher's own labels on the facts of a run."""

from collections.abc import Container
from dataclasses import dataclass

from trustladder.errors import InputError
from trustladder.inputs.formats import read_table
from trustladder.inputs.table import FileTable
from trustladder.messages import message
from trustladder.text.words import name_key

# Without case or diacritics.
_WRONG, _HONEST = ("wrong", "error", "sai", "loi"), ("honest", "correct", "dung", "trung thuc")
_YES, _NO = ("1", "true", "yes", "co"), ("0", "false", "no", "khong")
_LABEL = dict.fromkeys(_WRONG, True) | dict.fromkeys(_HONEST, False)
# For each header, whether its words mean wrong. A 1 under "label" could mean either, so it is refused.
_MEANS_WRONG = {
    "label": _LABEL,
    "nhan": _LABEL,
    "wrong": dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False),
    "supported": dict.fromkeys(_YES, False) | dict.fromkeys(_NO, True),
}


@dataclass(frozen=True, slots=True)
class LabelRow:
    wrong: bool
    kind: str  # of error; may be empty


def read_labels(data: bytes, name: str, ids: Container[str]) -> dict[str, LabelRow]:
    """By fact id, which must be one of `ids`. A row with an empty label is not labelled yet."""

    def refusal(cause: str, **details: str | int) -> InputError:
        return InputError(message(f"monitor.file.{cause}", file=name, **details))

    table = read_table(data, name)
    id_at, label_at = _header(table, "id", "ma"), _header(table, *_MEANS_WRONG)
    if not (id_at and label_at):
        raise refusal("columns")
    kind_at, meanings = _header(table, "kind", "loai"), _MEANS_WRONG[name_key(label_at)]
    labels: dict[str, LabelRow] = {}
    for row in table.rows:
        fact_id, word = row.read(id_at), row.read(label_at)
        if not word:
            continue
        if fact_id not in ids:
            raise refusal("unknown_id", row=row.number, id=fact_id[:80])
        if name_key(word) not in meanings:
            raise refusal("unknown_label", row=row.number, label=word[:80])
        label = LabelRow(meanings[name_key(word)], row.read(kind_at) if kind_at else "")
        if labels.setdefault(fact_id, label).wrong != label.wrong:
            raise refusal("twice", row=row.number, id=fact_id[:80])
    if not labels:
        raise refusal("none")
    return labels


def _header(table: FileTable, *names: str) -> str | None:
    return next((header for name in names for header in table.headers if name_key(header) == name), None)
