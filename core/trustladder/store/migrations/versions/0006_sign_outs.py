"""When each account signed out."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "sign_outs", Column("account", Text, primary_key=True), Column("until", BigInteger, primary_key=True)
    )
