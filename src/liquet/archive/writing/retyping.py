"""Correcting a body of Markdown as plain text. Its own markup stays, and no sign that is typed becomes markup."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count

from liquet.archive.files.markdown import parser

_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_WORDS = re.compile(r"\\[!-/:-@\[-`{-~]|[^\W_]+|.", re.DOTALL)
_SIGNS = frozenset("\\`*_[]<|~&")
_OPENS_A_BLOCK = re.compile(r"[ >]*(?:(?:[-*+]|\d+[.)]) +)*(?:[#>+=-]|\d+[.)])")
_STAND_IN = 0xF0000  # and up: characters for private use
_MOST_SIGNS = 0x1FFFF
_PLAIN = ("paragraph_open", "paragraph_close", "inline", "text", "softbreak")
_LONG = 2000  # words, past which the commonest are not looked for by themselves

Piece = tuple[str, str]  # as it is shown, and as it is stored


def for_typing(body: str) -> str:
    """Without the backslashes that keep a sign from being markup."""
    return "".join(shown for line in _lines(body) for shown, _ in line)


def retyped(body: str, typed: str) -> str:
    """`typed` is what a person made of `for_typing(body)`."""
    old, new = _lines(body), typed.splitlines(keepends=True)
    shown = ["".join(each for each, _ in line) for line in old]
    whole = dict(zip(shown, old, strict=True))  # so that a line can be moved
    pieces: list[Piece] = []
    for kind, start, end, first, last in SequenceMatcher(None, shown, new).get_opcodes():
        if kind == "equal":
            pieces += (piece for line in old[start:end] for piece in line)
        elif all(line in whole for line in new[first:last]):
            pieces += (piece for line in new[first:last] for piece in whole[line])
        else:
            pieces += _matched([piece for line in old[start:end] for piece in line], "".join(new[first:last]))
    return _stored(pieces)


def _lines(body: str) -> list[list[Piece]]:
    words = _WORDS.findall(body)
    in_prose = _in_prose(words, [at for at, each in enumerate(words) if _ESCAPE.fullmatch(each)])
    lines: list[list[Piece]] = [[]]
    for at, word in enumerate(words):
        lines[-1] += [(word[1], word)] if at in in_prose else [(each, each) for each in _split(word)]
        lines += [[]] * (word == "\n")
    return [line for line in lines if line]


def _split(text: str) -> list[str]:
    return re.findall(r"(?s)[^\W_]+|.", text)


def _matched(old: list[Piece], typed: str) -> Iterator[Piece]:
    """What is new has not been stored yet."""
    new = _split(typed)
    if not _has_markup("".join(stored for _, stored in old)):  # an old sign may now mean something, as in "l." to "1."
        old = []
    matcher = SequenceMatcher(None, [shown for shown, _ in old], new, autojunk=len(new) > _LONG)
    for kind, start, end, first, last in matcher.get_opcodes():
        yield from old[start:end] if kind == "equal" else ((each, "") for each in new[first:last])


def _has_markup(lines: str) -> bool:
    tokens = (each for token in parser.parse(lines) for each in (token, *(token.children or ())))
    return "|" in lines or lines.startswith(" ") or any(each.type not in _PLAIN for each in tokens)


def _stored(pieces: list[Piece]) -> str:
    words, signs, line = [stored or shown for shown, stored in pieces], [], ""
    for at, (shown, stored) in enumerate(pieces):
        if not stored and shown in " \t" and not line:
            words[at] = ""  # an indent would make code of a paragraph
            continue
        opens_a_link = shown == "(" and line.endswith("]")
        line = "" if shown == "\n" else line[-100:] + shown
        following = pieces[at + 1][0] if at + 1 < len(pieces) else "\n"
        is_a_decimal = shown in ".)" and not following.isspace()
        if not stored and (shown in _SIGNS or opens_a_link or (_OPENS_A_BLOCK.fullmatch(line) and not is_a_decimal)):
            signs.append(at)
    escaped = _in_prose(words, signs)
    return "".join("\\" * (at in escaped) + word for at, word in enumerate(words))


def _in_prose(words: list[str], places: list[int]) -> set[int]:
    """Those of the places at which a backslash escapes, as it does not in code or in raw HTML."""
    stand_ins = dict(zip(places[:_MOST_SIGNS], map(chr, count(_STAND_IN)), strict=False))
    tokens = parser.parse("".join(stand_ins.get(at, word) for at, word in enumerate(words)))
    every = (each for token in tokens for each in (token, *(token.children or ())))
    raw = set("".join(each.content for each in every if each.type.startswith(("code", "fence", "html"))))
    return {at for at in places if stand_ins.get(at) not in raw}
