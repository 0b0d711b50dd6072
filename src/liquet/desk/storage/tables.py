"""The desk's tables as they are now. A change here needs a migration. Times are ISO 8601 text, in UTC."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()
DUE_OR_NEVER = "coalesce(due, '9999-99-99')"  # SQLite cannot walk an index with NULLS LAST in its middle


def _key() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _of_case(**options: Any) -> Column[int]:
    return Column("case_id", ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, **options)


def _needed(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _of_schedule(**options: Any) -> Column[int]:
    return Column("schedule_id", ForeignKey("schedules.id"), nullable=False, **options)


schedules = Table(
    "schedules",
    metadata,
    _key(),
    *_needed(Text, "name", "title", "sha256", "added_at", "added_by"),
    *_needed(Integer, "version"),
    *_needed(Text, "text"),
    *_needed(JSON, "lists"),  # file name → base 64
    Index("schedules_by_name", "name", "version", unique=True),
)

# Kept narrow, since the work list reads it.
cases = Table(
    "cases",
    metadata,
    _key(),
    _of_schedule(),
    *_needed(Text, "name", "fingerprint", "state", "as_of", "opened_at", "changed_at"),
    *_needed(Integer, "version", "urgency", "to_check", "questions"),
    Column("claim", Text),
    Column("assignee", Text),
    Column("due", Text),
    Column("error", Text),
    Index("cases_by_fingerprint", "fingerprint", unique=True),
    Index("cases_by_urgency", "urgency", text(DUE_OR_NEVER), "id"),
    Index("cases_by_state", "state", "schedule_id"),
    Index("cases_by_assignee", "assignee", "urgency", text(DUE_OR_NEVER), "id", "state"),
    Index("cases_by_change", "changed_at", "id"),
    Index("cases_by_due", "due", "id"),
    Index("cases_by_name", text("lower(name)"), "id"),
    sqlite_autoincrement=True,  # a deleted case's number is never used again
)

reviews = Table("reviews", metadata, _of_case(primary_key=True), *_needed(JSON, "review"), Column("record", JSON))

blobs = Table(
    "blobs",
    metadata,
    _of_case(primary_key=True),
    Column("sha256", Text, primary_key=True),
    *_needed(LargeBinary, "data"),
)

files = Table(
    "files",
    metadata,
    _key(),
    _of_case(index=True),
    *_needed(Integer, "round"),  # 1 for the filing, and one more for each reply
    *_needed(BigInteger, "size"),
    *_needed(Text, "name", "sha256", "added_at", "added_by"),
    Column("unread", JSON(none_as_null=True)),  # null until its text has been extracted
)

documents = Table(
    "documents",
    metadata,
    _key(),
    _of_case(index=True),
    *_needed(Integer, "file_id", "length"),
    *_needed(Text, "name", "sha256", "text_sha256"),
    *_needed(JSON, "page_starts", "regions"),
    *_needed(Text, "text"),
)

faces = Table(
    "faces",
    metadata,
    Column("document_id", ForeignKey("documents.id", ondelete="CASCADE"), primary_key=True),
    Column("page", Integer, primary_key=True),
    *_needed(JSON, "face"),
)

# What a reader made of one round's files. The latest for each round counts.
readings = Table(
    "readings",
    metadata,
    _key(),
    _of_case(index=True),
    _of_schedule(),
    *_needed(Integer, "round"),
    *_needed(JSON, "file_ids", "record"),
)

confirmations = Table("confirmations", metadata, _key(), _of_case(index=True), _of_schedule(), *_needed(JSON, "record"))

events = Table(
    "events",
    metadata,
    _key(),
    Column("case_id", ForeignKey("cases.id", ondelete="CASCADE"), index=True),  # null for the desk's own log
    *_needed(Text, "at", "who", "kind", "summary", "reason", "digest"),
    *_needed(JSON, "detail"),
)

jobs = Table(
    "jobs",
    metadata,
    _key(),
    _of_case(index=True),
    _of_schedule(),
    *_needed(Integer, "task", "attempts"),
    *_needed(Text, "lease"),
    *_needed(Double, "leased_until"),
    Index("jobs_in_order", "task", "id"),
)

effects = Table(
    "effects",
    metadata,
    _of_schedule(primary_key=True),
    _of_case(primary_key=True, index=True),
    *_needed(JSON, "effect"),
)

# Whose each case is, and the words by which the filings that may share a total are found. All but `written` are folded.
filings = Table(
    "filings",
    metadata,
    _of_case(primary_key=True),
    *_needed(Text, "schedule", "fact", "name", "digest"),  # `fact` names the filer, and `digest` is of what totals use
    Column("written", Text),  # the filer's name. These three are null where the filer is open.
    Column("filer", Text),  # after merging
    Column("likeness", Text),  # what its other spellings share
    Column("reference", Text),
    Column("amends", Text),
    Index("filings_by_likeness", "schedule", "likeness"),
    Index("filings_by_amends", "schedule", "amends"),
)

filer_merges = Table(
    "filer_merges",
    metadata,
    Column("schedule", Text, primary_key=True),
    Column("filer", Text, primary_key=True),
    *_needed(Text, "written", "merged_into"),
)

# Pairs of names that a person has said are different filers.
filers_apart = Table(
    "filers_apart", metadata, *(Column(name, Text, primary_key=True) for name in ("schedule", "name", "other"))
)

# Filers whose totals a worker must count again. A null stands for all of a schedule's.
recounts = Table("recounts", metadata, _key(), *_needed(Text, "schedule"), Column("likeness", Text))

# Confirmed cases whose verdicts other filings would now change.
broken_totals = Table("broken_totals", metadata, _of_case(primary_key=True), *_needed(JSON, "effect"))

# The open obligations and the terms of confirmed cases, by date. The record and the history are their source.
deadlines = Table(
    "deadlines",
    metadata,
    _of_case(primary_key=True),
    Column("position", Integer, primary_key=True),  # of an obligation, from 1. The term has 0.
    *_needed(Text, "text", "timing"),
    *_needed(Boolean, "is_exact"),
    Column("day", Text),  # the earliest that it can be, or null if that is not known
    Index("deadlines_by_day", "day"),
)

renewals = Table(
    "renewals",
    metadata,
    _of_case(primary_key=True),
    Column("renews", ForeignKey("cases.id", ondelete="CASCADE"), nullable=False, unique=True),
)

# A schedule that has none uses the default. The desk's log has each earlier text.
letter_templates = Table(
    "letter_templates", metadata, Column("schedule", Text, primary_key=True), *_needed(Text, "text", "at", "who")
)

# Each message that was dropped, so that none is filed twice. Only one that waits for a person keeps its words here.
mail = Table(
    "mail",
    metadata,
    _key(),
    *_needed(Text, "digest", "state", "message_id", "sender", "at", "who"),
    *_needed(JSON, "recipients"),
    Column("shown", JSON(none_as_null=True)),
    Column("data", Text),  # base 64
    Index("mail_by_digest", "digest", unique=True),
    Index("mail_by_message_id", "message_id"),
    Index("mail_by_state", "state", "id"),
    sqlite_autoincrement=True,
)

# The cases that a message may be for. Deleting a case deletes, by a trigger, each message that names it.
mail_cases = Table(
    "mail_cases",
    metadata,
    Column("mail_id", ForeignKey("mail.id", ondelete="CASCADE"), primary_key=True),
    _of_case(primary_key=True, index=True),
    *_needed(Text, "lead"),
)

users = Table(
    "users",
    metadata,
    _key(),
    *_needed(Text, "name", "folded", "role", "password_hash"),
    *_needed(Boolean, "disabled"),
    Index("users_by_name", "folded", unique=True),
)

tokens = Table(
    "tokens",
    metadata,
    _key(),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    *_needed(Text, "digest", "label", "made_at"),
    Column("expires", Double),  # only a sign-in expires
    Index("tokens_by_digest", "digest", unique=True),
)

sign_in_attempts = Table(
    "sign_in_attempts", metadata, _key(), *_needed(Text, "folded", "address"), *_needed(Double, "at")
)
