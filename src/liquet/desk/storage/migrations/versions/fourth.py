"""Filers can be told apart. All of a long case's words can be searched for, where only the first 15,000 could."""

import sqlalchemy as sa
from alembic import op

from liquet.desk.storage import word_index

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table("filers_apart", *(sa.Column(e, sa.Text, primary_key=True) for e in ("schedule", "name", "other")))
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        cut_short = "SELECT rowid FROM case_words WHERE length(words) - length(replace(words, ' ', '')) >= 14999"
    else:
        op.execute("ALTER TABLE case_words DROP CONSTRAINT case_words_pkey")
        op.execute("CREATE INDEX case_words_by_case ON case_words (case_id)")
        cut_short = "SELECT case_id FROM case_words WHERE length(words) >= 15000"
    for case_id in connection.scalars(sa.text(cut_short)).all():
        word_index.index(connection, case_id)
