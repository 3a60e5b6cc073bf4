"""A row for each finding, and runs that are saved in several transactions."""

from alembic import op
from sqlalchemy import Column, DateTime, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("runs", Column("saving", DateTime))
    counts = ("independent_sources", "facts", "quoted", "verified", "judged", "rejected", "unreviewed")
    op.create_table(
        "findings",
        Column("run_id", Integer, ForeignKey("runs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        *(Column(name, Integer, nullable=False) for name in ("position", *counts)),
        *(Column(name, Integer) for name in ("entity_rank", "field_rank")),
        *(Column(name, Text) for name in ("entity", "field", "conflict")),
        *(Column(name, Text, nullable=False) for name in ("grade", "mark", "gist")),
    )
    op.create_index("findings_by_position", "findings", ["run_id", "position"])
    op.create_index("findings_by_entity", "findings", ["run_id", "entity_rank", "field_rank", "number"])
    op.create_index("findings_by_field", "findings", ["run_id", "field_rank", "entity_rank", "number"])
