"""Filers, totals across cases, deadlines and renewals. No earlier schedule had any, so the tables start empty."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "filings",
        _of_case(),
        *_texts("schedule", "fact", "name", "digest"),
        *_texts("written", "filer", "likeness", "reference", "amends", nullable=True),
    )
    op.create_index("filings_by_likeness", "filings", ["schedule", "likeness"])
    op.create_index("filings_by_amends", "filings", ["schedule", "amends"])
    op.create_table(
        "filer_merges",
        *_texts("schedule", "filer", "written", "merged_into"),
        sa.PrimaryKeyConstraint("schedule", "filer"),
    )
    op.create_table(
        "recounts",
        sa.Column("id", sa.Integer, primary_key=True),
        *_texts("schedule"),
        *_texts("likeness", nullable=True),
    )
    op.create_table("broken_totals", _of_case(), sa.Column("effect", sa.JSON, nullable=False))
    op.create_table(
        "deadlines",
        _of_case(),
        sa.Column("position", sa.Integer, primary_key=True),
        *_texts("text", "timing"),
        sa.Column("is_exact", sa.Boolean, nullable=False),
        *_texts("day", nullable=True),
    )
    op.create_index("deadlines_by_day", "deadlines", ["day"])
    op.create_table(
        "renewals",
        _of_case(),
        sa.Column("renews", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, unique=True),
    )


def _of_case() -> sa.Column[int]:
    return sa.Column("case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True)


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]
