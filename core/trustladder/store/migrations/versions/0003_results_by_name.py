"""Guards' results by name, in place of a column for each guard; and unknown names, with their answers."""

import sqlite3

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"

_GUARDS = ("source", "quote", "value", "subject", "freshness", "agreement", "judge")


def upgrade() -> None:
    _results_by_name()
    _questions()


def _results_by_name() -> None:
    for name in ("doubts", "binding"):
        op.add_column("facts", Column(name, Text, nullable=False, server_default="{}"))
    # The JSON is put together as text, which both databases do alike.
    pairs = " || ".join(f"""coalesce(',"{name}": ' || cast({name}_doubt AS text), '')""" for name in _GUARDS)
    op.execute(f"UPDATE facts SET doubts = '{{' || substr({pairs}, 2) || '}}'")
    # An older SQLite can't drop a column, and there they stay unread.
    if op.get_bind().dialect.name != "sqlite" or sqlite3.sqlite_version_info >= (3, 35):
        for name in _GUARDS:
            op.drop_column("facts", f"{name}_doubt")


def _questions() -> None:
    op.add_column("decisions", Column("reply", Text))
    op.create_table(
        "questions",
        Column("run_id", Integer, ForeignKey("runs.id"), primary_key=True),
        Column("position", Integer, primary_key=True),
        Column("item", Text, primary_key=True),
        Column("question", Text, nullable=False),
        Column("waits", Boolean, nullable=False),
    )
    op.create_index("questions_by_item", "questions", ["run_id", "item", "waits", "position"])
