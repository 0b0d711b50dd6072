"""People, their passwords and their tokens. Once the desk has one account, everybody must sign in."""

import secrets
import time
import unicodedata
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any, Literal, TypedDict, cast, get_args

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from liquet.desk import retired_access
from liquet.desk.cases.history import SYSTEM, log
from liquet.desk.storage.database import Database, take_turn
from liquet.desk.storage.tables import sign_in_attempts, tokens, users
from liquet.errors import Forbidden, LiquetError, NotFound, NotSignedIn, Throttled
from liquet.machine import now
from liquet.safe_text import one_line

Role = Literal["viewer", "reviewer", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)
SIGN_IN_SECONDS = 12 * 3600

_SHORTEST_PASSWORD = 12
_NO_PASSWORD = ""  # in place of a hash
_WINDOW_SECONDS = 15 * 60
# Failures in the window. One address cannot use up a name's allowance, and so cannot lock its owner out.
_MOST_FAILURES = {("folded", "address"): 5, ("address",): 30, ("folded",): 50}
_hasher = PasswordHasher()


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    role: Role
    account: int | None = None  # None on a desk that has no accounts

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    def must_be(self, role: Role) -> None:
        if not self.may(role):
            raise Forbidden(f"That takes the {role} role, and {self.name} is a {self.role}.")


class Account(TypedDict):
    name: str
    role: Role
    disabled: bool
    has_password: bool


class Token(TypedDict):
    id: int
    label: str
    made_at: str


def exist(connection: Connection) -> bool:
    return bool(connection.scalar(select(users.c.id).limit(1)))


def listed(connection: Connection) -> list[Account]:
    has_password = (users.c.password_hash != _NO_PASSWORD).label("has_password")
    rows = connection.execute(
        select(users.c.name, users.c.role, users.c.disabled, has_password).order_by(users.c.folded)
    )
    return [cast(Account, dict(row)) for row in rows.mappings()]


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= 80 or "/" in name or folded(name) in (folded(SYSTEM), "-"):
        raise LiquetError(f'A name has 1 to 80 characters and no slash, and is not "{SYSTEM}".')
    return name


def add(connection: Connection, who: str, name: str, role: Role, password: str) -> None:
    take_turn(connection)
    name = checked_name(name)
    if _find(connection, name):
        raise LiquetError(f"There is already an account for {name}.")
    account = {"name": name, "folded": folded(name), "role": role, "disabled": False}
    connection.execute(insert(users).values(password_hash=_hashed(password), **account))
    _keep_an_admin(connection)
    log(connection, None, who, "account_added", f"Added {name} as {role}")


def change(
    connection: Connection,
    who: str,
    name: str,
    *,
    role: Role | None = None,
    disabled: bool | None = None,
    password: str | None = None,
) -> None:
    """An account is never removed, since the history names it."""
    take_turn(connection)
    user = _existing(connection, name)
    wanted = {"role": role, "disabled": disabled, "password_hash": None if password is None else _hashed(password)}
    if not (changed := {key: e for key, e in wanted.items() if e is not None and e != getattr(user, key)}):
        return
    connection.execute(update(users).where(users.c.id == user.id).values(changed))
    _keep_an_admin(connection)
    retired_access.note_change(user, _existing(connection, name))
    if disabled or password:
        connection.execute(delete(tokens).where(tokens.c.user_id == user.id))
        connection.execute(delete(sign_in_attempts).where(sign_in_attempts.c.folded == user.folded))
    said = {"role": f"now {role}", "disabled": "disabled" if disabled else "enabled", "password_hash": "new password"}
    log(connection, None, who, "account_changed", f"Changed {user.name}: {', '.join(said[key] for key in changed)}")


def end_old_access(connection: Connection, *, erase_passwords: bool) -> None:
    """After a restore. The accounts stay, since without any the desk would need no sign-in."""
    connection.execute(delete(tokens))
    old = [each.id for each in connection.execute(select(users)) if erase_passwords or retired_access.is_retired(each)]
    connection.execute(update(users).where(users.c.id.in_(old)).values(password_hash=_NO_PASSWORD))


def sign_in(database: Database, name: str, password: str, address: str) -> str:
    """Returns the token for a cookie."""
    attempt = {"folded": folded(name), "address": address}
    with database.writing(alone=True) as connection:  # counted first, so that guesses made at once all count
        connection.execute(delete(sign_in_attempts).where(sign_in_attempts.c.at < time.time() - _WINDOW_SECONDS))
        for keys, most in _MOST_FAILURES.items():
            alike = select(func.count()).select_from(sign_in_attempts).filter_by(**{key: attempt[key] for key in keys})
            if (connection.scalar(alike) or 0) >= most:
                raise Throttled(f"Too many failed sign-ins. Try again in {_WINDOW_SECONDS // 60} minutes.")
        connection.execute(insert(sign_in_attempts).values(at=time.time(), **attempt))
        user = _find(connection, name)
    if not _matches((user and user.password_hash) or _decoy(), password) or not user or user.disabled:
        raise NotSignedIn("The name or the password is wrong.")
    with database.writing() as connection:
        connection.execute(delete(sign_in_attempts).filter_by(**attempt))
        connection.execute(delete(tokens).where(tokens.c.expires < time.time()))
        return _issue(connection, user.id, "", time.time() + SIGN_IN_SECONDS)


def sign_out(connection: Connection, token: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.digest == _digest(token)))


def holder_of(connection: Connection, token: str) -> Person:
    live = tokens.c.expires.is_(None) | (tokens.c.expires > time.time())
    query = select(users).join(tokens).where(tokens.c.digest == _digest(token), live, ~users.c.disabled)
    if not (user := connection.execute(query).first()):
        raise NotSignedIn("Sign in, or give an API token.")
    return Person(user.name, user.role, user.id)


def make_token(connection: Connection, who: str, name: str, label: str) -> str:
    """Shown once: only its hash is kept."""
    user = _existing(connection, name)
    log(connection, None, who, "token_made", f"Made the API token “{label}” for {user.name}")
    return _issue(connection, user.id, label, None)


def tokens_of(connection: Connection, person: Person) -> list[Token]:
    own = tokens.c.user_id == person.account, tokens.c.expires.is_(None)
    rows = connection.execute(select(tokens.c.id, tokens.c.label, tokens.c.made_at).where(*own).order_by(tokens.c.id))
    return [cast(Token, dict(row)) for row in rows.mappings()]


def revoke_token(connection: Connection, person: Person, number: int) -> None:
    if not (token := next((each for each in tokens_of(connection, person) if each["id"] == number), None)):
        raise NotFound(f"You have no token {number}.")
    connection.execute(delete(tokens).where(tokens.c.id == number))
    log(connection, None, person.name, "token_revoked", f"Revoked the API token “{token['label']}”")


def _issue(connection: Connection, user_id: int, label: str, expires: float | None) -> str:
    token = f"liquet_{secrets.token_urlsafe(32)}"
    connection.execute(
        insert(tokens).values(user_id=user_id, digest=_digest(token), label=label, made_at=now(), expires=expires)
    )
    return token


def _keep_an_admin(connection: Connection) -> None:
    if not connection.scalar(select(users.c.id).where(users.c.role == "admin", ~users.c.disabled).limit(1)):
        raise LiquetError("The desk needs at least one admin, so its first account must be one.")


def _find(connection: Connection, name: str) -> Row[Any] | None:
    return connection.execute(select(users).where(users.c.folded == folded(name))).first()


def _existing(connection: Connection, name: str) -> Row[Any]:
    if not (user := _find(connection, name)):
        raise NotFound(f"There is no account for {name}.")
    return user


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)).casefold()


def _digest(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def _hashed(password: str) -> str:
    if len(password) < _SHORTEST_PASSWORD:
        raise LiquetError(f"A password needs at least {_SHORTEST_PASSWORD} characters.")
    return _hasher.hash(_as_bytes(password))


def _matches(hashed: str, password: str) -> bool:
    try:
        return _hasher.verify(hashed, _as_bytes(password))
    except (VerificationError, InvalidHashError):
        return False


def _as_bytes(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    """So that an unknown name takes as long as a wrong password."""
    return _hasher.hash(secrets.token_hex())
