"""Filers, totals across cases, deadlines, renewals, letter templates and mail. The tables all start empty."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    in_order = ["urgency", sa.text("coalesce(due, '9999-99-99')"), "id"]
    for name, columns in (("cases_by_urgency", in_order), ("cases_by_assignee", ["assignee", *in_order, "state"])):
        op.drop_index(name, "cases")
        op.create_index(name, "cases", columns)  # type: ignore[arg-type]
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
    op.create_table("letter_templates", *_texts("schedule", "text", "at", "who"), sa.PrimaryKeyConstraint("schedule"))
    _mail()


def _mail() -> None:
    op.create_table(
        "mail",
        sa.Column("id", sa.Integer, primary_key=True),
        *_texts("digest", "state", "message_id", "sender", "at", "who"),
        sa.Column("recipients", sa.JSON, nullable=False),
        sa.Column("shown", sa.JSON(none_as_null=True)),
        *_texts("data", nullable=True),
        sqlite_autoincrement=True,
    )
    op.create_index("mail_by_digest", "mail", ["digest"], unique=True)
    op.create_index("mail_by_message_id", "mail", ["message_id"])
    op.create_index("mail_by_state", "mail", ["state", "id"])
    op.create_table(
        "mail_cases",
        sa.Column("mail_id", sa.Integer, sa.ForeignKey("mail.id", ondelete="CASCADE"), primary_key=True),
        _of_case(),
        *_texts("lead"),
    )
    op.create_index("ix_mail_cases_case_id", "mail_cases", ["case_id"])
    # A message may name several cases, and quote the letters of each, so no foreign key can do this.
    forget = "DELETE FROM mail WHERE id IN (SELECT mail_id FROM mail_cases WHERE case_id = OLD.id AND lead <> 'sender')"
    trigger = "CREATE TRIGGER forget_mail BEFORE DELETE ON cases FOR EACH ROW"
    if op.get_bind().dialect.name == "sqlite":
        op.execute(f"{trigger} BEGIN {forget}; END")
    else:
        body = f"BEGIN {forget}; RETURN OLD; END"
        op.execute(f"CREATE OR REPLACE FUNCTION forget_mail() RETURNS trigger LANGUAGE plpgsql AS $$ {body} $$")
        op.execute(f"{trigger} EXECUTE FUNCTION forget_mail()")


def _of_case() -> sa.Column[int]:
    return sa.Column("case_id", sa.Integer, sa.ForeignKey("cases.id", ondelete="CASCADE"), primary_key=True)


def _texts(*names: str, nullable: bool = False) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]
