"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    Text,
)

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _run_id(primary_key: bool = False) -> Column[int]:
    return Column("run_id", Integer, ForeignKey("runs.id"), nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table("texts", Column("hash", Text, primary_key=True), *_required(Text, "text"))
    op.create_table(
        "runs",
        Column("id", Integer, primary_key=True),
        *_required(Text, "label", "policy", "tally"),
        *_required(DateTime, "created_at"),
        *_required(Date, "as_of"),
        *_required(Boolean, "offline", "rechecked"),
        *_required(Integer, "revision", "carried"),
        *_optional(Text, "judge"),
        Column("regraded_from", Integer, ForeignKey("runs.id")),
        Column("subjects", Text, ForeignKey("texts.hash"), nullable=False),
    )
    op.create_table(
        "opinions",
        *(Column(name, Text, primary_key=True) for name in ("model", "version", "question")),
        *_required(Text, "opinion"),
        *_required(DateTime, "at"),
    )
    op.create_table(
        "decisions",
        Column("id", Integer, primary_key=True),
        _run_id(),
        *_required(Text, "item", "action", "reviewer", "note", "facts", "edits"),
        *_required(DateTime, "at"),
        *_optional(Text, "settled"),
        Column("undoes", Integer, ForeignKey("decisions.id"), unique=True),
        Column("carried_from", Integer, ForeignKey("runs.id")),
    )
    op.create_index("decisions_by_item", "decisions", ["run_id", "item"])
    op.create_index("decisions_by_run", "decisions", ["run_id", "id"])
    op.create_table(
        "sources",
        Column("id", Integer, primary_key=True),
        _run_id(),
        *_required(Text, "item", "key", "snapshot"),
        Column("text", Text, ForeignKey("texts.hash"), nullable=False),
        Column("article", Text, ForeignKey("texts.hash")),
        Column("decision_id", Integer, ForeignKey("decisions.id")),
    )
    op.create_index("sources_by_item", "sources", ["run_id", "item"])
    guards = ("source", "quote", "value", "subject", "freshness", "agreement", "judge")
    op.create_table(
        "facts",
        _run_id(primary_key=True),
        Column("position", Integer, primary_key=True),
        *_required(Integer, "finding", "suspicion"),
        *_required(Boolean, "needs_review"),
        *_optional(Integer, "change_id"),
        Column("last_decision", Integer, ForeignKey("decisions.id")),
        *_optional(Float, *(f"{guard}_doubt" for guard in guards)),
        *_optional(Text, "entity", "agent", "ruling", "tier", "source"),
        *_required(Text, "id", "identity", "status", "flags", "grade", "host", "search", "fact", "verdict"),
    )
    op.create_index("facts_by_finding", "facts", ["run_id", "finding", "position"])
    op.create_index("facts_by_source", "facts", ["run_id", "source", "status", "ruling"])
    op.create_index("facts_decided", "facts", ["last_decision"])
    op.create_table(
        "changes",
        Column("id", Integer, primary_key=True),
        Column("decision_id", Integer, ForeignKey("decisions.id"), nullable=False, index=True),
        *_required(Integer, "run_id", "position"),
        Column("previous", Integer, ForeignKey("changes.id")),
        *_optional(Text, "source"),
        *_required(Text, "checked"),
        ForeignKeyConstraint(["run_id", "position"], ["facts.run_id", "facts.position"]),
    )
    op.create_index("changes_by_fact", "changes", ["run_id", "position"])
    op.create_index("changes_by_source", "changes", ["run_id", "source"])
    op.create_table(
        "items",
        _run_id(primary_key=True),
        Column("id", Text, primary_key=True),
        *_required(Text, "kind", "state"),
        *_required(Integer, "position", "version"),
        *_required(BigInteger, "rank"),
        *_required(Boolean, "was_open"),
    )
    op.create_index("items_in_order", "items", ["run_id", "state", "rank", "id"])
    op.create_table(
        "arrivals",
        *(Column(name, Text, primary_key=True) for name in ("work", "item")),
        *_required(Text, "key", "snapshot"),
        *_optional(DateTime, "until"),
    )
    op.create_table(
        "batches",
        Column("id", Integer, primary_key=True),
        *_required(Text, "label", "judge"),
        *_required(Integer, "sources"),
        *_optional(Text, "order", "problem"),
        Column("run_id", Integer, ForeignKey("runs.id")),
    )
    op.create_table(
        "parts",
        Column("batch_id", Integer, ForeignKey("batches.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        *_required(Text, "urls"),
        *_required(Boolean, "allow_private"),
    )
    op.create_table("audits", _run_id(primary_key=True), *_required(Text, "report"))
    op.create_table(
        "recommendations",
        Column("id", Integer, primary_key=True),
        _run_id(),
        *_required(Text, "text", "author", "basis"),
        *_required(DateTime, "at"),
        *_optional(Text, "withdrawn_by"),
        *_optional(DateTime, "withdrawn_at"),
    )
    op.create_index("ix_recommendations_run_id", "recommendations", ["run_id"])
