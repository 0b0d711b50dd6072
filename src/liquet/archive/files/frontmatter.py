"""A file's frontmatter and its body. Every scalar stays text, so `no` is a word and 1.10 keeps its zero."""

import re
from typing import Any, TypeAlias

from liquet.archive.files.profile import ACCESS
from liquet.archive.restricting.declared import why_restricted

Meta: TypeAlias = dict[str, Any]

_FENCED = re.compile(r"(?sm)\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_UNCLOSED = re.compile(r"\s*---[ \t]*\n((?:[\w-]+:.*\n?|[ \t-].*\n?)+)")
_ENTRY = re.compile(r"(?m)^(?P<key>[\w-]+)[ \t]*:(?P<value>.*(?:\n+(?:[ \t]|- ).*)*)\n?")
_LONGEST = 1_000_000


def split(text: str) -> tuple[str, str]:
    """The YAML, if there is any, and the body."""
    found = _FENCED.match(text) or _UNCLOSED.match(text)
    return (found[1], text[found.end() :]) if found else ("", text)


def parse(text: str) -> tuple[Meta, str, str | None]:
    """With what is wrong, if anything is. The keys of broken YAML are then read one by one."""
    written, body = split(text)
    if not re.search(r"(?m)^\s*[^#\s]", written):
        return {}, text if written.strip() else body, None
    meta, problem = _mapping(written)
    if meta is not None and _FENCED.match(text):
        return meta, body, None
    salvaged: Meta = {}
    for entry in _ENTRY.finditer(written[:_LONGEST]):
        key = entry["key"]
        value = (_mapping(entry[0])[0] or {}).get(key, " ".join(entry["value"].split()).strip("\"'"))
        is_repeated = key.startswith("x-liquet-") and salvaged.get(key, value) != value
        salvaged[key] = "unclear" if is_repeated else salvaged.get(key, value)
    for key in re.findall(r"x-liquet-(?:tier|origin)", written):  # so that a slip never makes a text quotable
        salvaged.setdefault(key, "unclear")
    return salvaged, body if salvaged else text, f"its frontmatter is broken ({problem or 'it is never closed'})"


def edited(text: str, changes: Meta, body: str | None = None) -> str:
    """None removes a key. Other keys and their comments stay as they were written, and so does a restriction."""
    (written, old_body), (meta, _, problem) = split(text), parse(text)
    kept = _ENTRY.sub(lambda entry: "" if entry["key"] in changes else entry[0], written)
    added = {key: value for key, value in changes.items() if value not in (None, "", [], {})}
    others = {key: value for key, value in meta.items() if key not in changes}
    if problem or kept.lstrip().startswith("{") or (_mapping(kept)[0] or {}) != others:
        kept = _dumped(others)
    body = (old_body if meta else parse(text)[1]) if body is None else body
    new = f"---\n{kept}{_dumped(added)}---\n" + (f"\n{body.strip(chr(10))}\n" if body.strip() else "")
    is_opened = why_restricted(text, meta, problem) and not why_restricted(new, parse(new)[0], None)
    return edited(new, {ACCESS: "restricted"}) if is_opened else new


def _dumped(meta: Meta) -> str:
    import yaml

    return yaml.safe_dump(meta, allow_unicode=True, sort_keys=False, width=1000) if meta else ""


def text_of(value: Any) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def listed(value: Any) -> list[Any]:
    """One value stands for a list of one."""
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def texts_of(value: Any) -> list[str]:
    return [text for each in listed(value) if (text := text_of(each))]


def mappings_of(value: Any) -> list[Meta]:
    return [each for each in listed(value) if isinstance(each, dict)]


def _mapping(written: str) -> tuple[Meta | None, str | None]:
    from liquet.schedule.nodes import parse_plain  # which a search of a kept index need not wait for
    from liquet.schedule.problems import ScheduleError

    if len(written) > _LONGEST:
        return None, f"it is longer than the limit of {_LONGEST:,} characters"
    try:
        meta = parse_plain(written, "")
    except ScheduleError as error:
        return None, f"line {error.problems[0].line + 1}: {error.problems[0].message.rstrip('.')}"
    return (meta, None) if isinstance(meta, dict) else (None, 'it is not "key: value" pairs')
