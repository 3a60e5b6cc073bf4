"""What agents sent to a study."""

from alembic import op
from sqlalchemy import Boolean, Column, DateTime, ForeignKey, Integer, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "attempts",
        Column("id", Integer, primary_key=True),
        Column("study_id", Integer, ForeignKey("studies.id"), nullable=False),
        Column("run_id", Integer, ForeignKey("runs.id"), nullable=False),
        Column("at", DateTime, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("fact", "agent", "about")),
        *(Column(name, Boolean, nullable=False) for name in ("passed", "is_retry", "own_text", "own_policy")),
    )
    op.create_index("attempts_by_study", "attempts", ["study_id", "about"])
