"""The PDFs that sources were read from."""

from alembic import op
from sqlalchemy import Column, LargeBinary, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "files", Column("hash", Text, primary_key=True), Column("body", LargeBinary, nullable=False)
    )
