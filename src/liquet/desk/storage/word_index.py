"""Finding cases by their words. Words are cut here, so that both databases find the same cases."""

import unicodedata
from collections.abc import Iterable

import regex
from sqlalchemy import ColumnElement, Connection, Integer, and_, bindparam, column, false, select, text

from liquet.desk.storage.tables import cases, documents, files

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_WORD = regex.compile(rf"(?V1){_UNSPACED}|[[\p{{L}}\p{{N}}]--{_UNSPACED}]+")
_MARKS = regex.compile(r"\p{M}")
_IN_A_ROW = 15_000  # words; PostgreSQL has room for a megabyte
_MOST_ASKED = 20  # words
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
    words = _words(texts)
    if connection.dialect.name == "sqlite":
        statement, rows = "INSERT OR REPLACE INTO case_words (rowid, words) VALUES (:id, :words)", [words]
    else:
        connection.execute(text("DELETE FROM case_words WHERE case_id = :id"), {"id": case_id})
        statement = "INSERT INTO case_words VALUES (:id, array_to_tsvector(string_to_array(:words, ' ')))"
        rows = [words[at : at + _IN_A_ROW] for at in range(0, len(words), _IN_A_ROW)]
    for row in rows:
        connection.execute(text(statement), {"id": case_id, "words": " ".join(row)})


def forget(connection: Connection, case_id: int) -> None:
    """PostgreSQL does this by itself when the case goes."""
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM case_words WHERE rowid = :id"), {"id": case_id})
        connection.execute(text("INSERT INTO case_words (case_words) VALUES ('optimize')"))  # or its words would stay


def matching(connection: Connection, query: str) -> ColumnElement[bool]:
    """Cases with a word that starts with each of these."""
    if not (words := _words([query])[:_MOST_ASKED]):
        return false()
    key: ColumnElement[int] = cases.c.id
    if connection.dialect.name == "sqlite":
        statement = "SELECT rowid FROM case_words WHERE case_words MATCH :words"
        queries = [" ".join(f'"{word}"*' for word in words)]
        key = key + 0  # so that it walks the index that sorts, and need not fetch every case that matches
    else:
        statement = "SELECT case_id FROM case_words WHERE words @@ CAST(:words AS tsquery)"
        queries = [f"'{word}':*" for word in words]  # each may be in another of the case's rows
    found = (text(statement).bindparams(bindparam("words", each, unique=True)) for each in queries)
    return and_(*(key.in_(each.columns(column("id", Integer))) for each in found))


def _words(texts: Iterable[str]) -> list[str]:
    plain = (_MARKS.sub("", unicodedata.normalize("NFKD", each).casefold()) for each in texts)
    return list(dict.fromkeys(word[:_LONGEST] for each in plain for word in _WORD.findall(each)))
