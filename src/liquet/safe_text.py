"""Other people's text, made unable to act on the terminal, spreadsheet or parser that receives it."""

import json
import re

# Controls but tab and line feed; line separators; overrides of writing direction; what UTF-8 or XML cannot hold.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_NOT_IN_A_NAME = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def printable(text: str) -> str:
    """The text, with each character that could steer a display shown as U+FFFD. Offsets stay as they are."""
    return _ACTIVE.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def plain_name(name: str) -> str:
    """A file's name that is safe to print and to store, whatever bytes it was made of."""
    return _NOT_IN_A_NAME.sub("\ufffd", name)


def csv_cell(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = printable(text)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def json_text(value: object, *, indent: int | None = None) -> str:
    """JSON that is safe to print and loses nothing: such characters are escaped, and all others stay readable."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _ACTIVE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
