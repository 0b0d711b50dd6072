"""Finding cases by their words. Words are cut here, so that both databases find the same cases."""

import unicodedata
from collections.abc import Iterable
from itertools import islice

import regex
from sqlalchemy import ColumnElement, Connection, Integer, column, false, select, text

from liquet.desk.tables import cases, documents, files

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"(?V1){_UNSPACED}|[[\p{{L}}\p{{N}}]--{_UNSPACED}]+")
_MARKS = regex.compile(r"\p{M}")
_MOST_WORDS = 15_000  # different ones in a case; PostgreSQL has room for a megabyte
_LONGEST = 16  # letters of a word that count


def index(connection: Connection, case_id: int) -> None:
    texts = (
        each
        for table, key in (
            (cases.c.name, cases.c.id),
            (files.c.name, files.c.case_id),
            (documents.c.text, documents.c.case_id),
        )
        for each in connection.scalars(select(table).where(key == case_id))
    )
    words = _words(texts, _MOST_WORDS)
    if connection.dialect.name == "sqlite":
        statement = "INSERT OR REPLACE INTO case_words (rowid, words) VALUES (:id, :words)"
    else:
        statement = (
            "INSERT INTO case_words VALUES (:id, array_to_tsvector(string_to_array(:words, ' '))) "
            "ON CONFLICT (case_id) DO UPDATE SET words = excluded.words"
        )
    connection.execute(text(statement), {"id": case_id, "words": " ".join(words)})


def forget(connection: Connection, case_id: int) -> None:
    """PostgreSQL does this by itself when the case goes."""
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM case_words WHERE rowid = :id"), {"id": case_id})
        connection.execute(text("INSERT INTO case_words (case_words) VALUES ('optimize')"))  # or its words would stay


def matching(connection: Connection, query: str) -> ColumnElement[bool]:
    """Cases with a word that starts with each of these."""
    if not (words := _words([query], 20)):
        return false()
    key: ColumnElement[int] = cases.c.id
    if connection.dialect.name == "sqlite":
        found = text("SELECT rowid FROM case_words WHERE case_words MATCH :words")
        written = " ".join(f'"{word}"*' for word in words)
        key = key + 0  # so that it walks the index that sorts, and need not fetch every case that matches
    else:
        found = text("SELECT case_id FROM case_words WHERE words @@ CAST(:words AS tsquery)")
        written = " & ".join(f"'{word}':*" for word in words)
    return key.in_(found.bindparams(words=written).columns(column("id", Integer)))


def _words(texts: Iterable[str], most: int) -> list[str]:
    plain = (_MARKS.sub("", unicodedata.normalize("NFKD", each).casefold()) for each in texts)
    return list(islice(dict.fromkeys(word[:_LONGEST] for each in plain for word in _WORD.findall(each)), most))
