"""Studies. Each line of runs becomes one, and so does each branch that forked from it."""

import unicodedata
from itertools import chain, count

from alembic import op
from sqlalchemy import Column, Integer, Text, text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    studies = op.create_table(
        "studies",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False),
        Column("key", Text, nullable=False, unique=True),
    )
    op.add_column("runs", Column("study_id", Integer))
    op.add_column("runs", Column("step", Text, nullable=False, server_default="start"))
    op.add_column("runs", Column("unread", Text, nullable=False, server_default="[]"))
    op.create_index("runs_by_study", "runs", ["study_id", "id"])
    step = "CASE WHEN rechecked THEN 'recheck' ELSE 'regrade' END"
    op.execute(f"UPDATE runs SET step = {step} WHERE regraded_from IS NOT NULL")

    connection = op.get_bind()
    runs = connection.execute(text("SELECT id, regraded_from, label FROM runs WHERE saving IS NULL")).all()
    labels, keys = {run.id: run.label for run in runs}, set[str]()
    for line in _lines({run.id: run.regraded_from for run in runs}):
        label = " ".join(labels[line[0]].split())[:110].strip() or "?"
        names = chain([label], (f"{label} ({number})" for number in count(2)))
        name = next(name for name in names if _key(name) not in keys)
        keys.add(_key(name))
        adding = studies.insert().values(name=name, key=_key(name))
        study = connection.execute(adding).inserted_primary_key[0]  # type: ignore[index]
        joining = text("UPDATE runs SET study_id = :study WHERE id = :id")
        connection.execute(joining, [{"study": study, "id": id} for id in line])


def _lines(parents: dict[int, int | None]) -> list[list[int]]:
    """Oldest first. At a fork, the branch with the newest run keeps the runs before it."""
    lines = []
    for newest in sorted(parents, reverse=True):
        line, id = list[int](), newest
        while id in parents:
            line.insert(0, id)
            id = parents.pop(id) or 0
        if line:
            lines.append(line)
    return sorted(lines)


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())
