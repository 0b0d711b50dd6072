import pytest
from hypothesis import given
from hypothesis import strategies as st

from liquet.archive.files.markdown import read_body
from liquet.archive.writing.retyping import for_typing, retyped

BODY = """## Fees

The **annual** fee is 5 \\* 3, as [the tariff](rules/tariff_2.md) says. Run `a\\*b`.

| Berth | Fee |
|---|---|
| North | 12 |

- One
- Two
"""


def test_what_is_not_changed_is_stored_as_it_was():
    assert "5 * 3" in for_typing(BODY) and "`a\\*b`" in for_typing(BODY)
    assert retyped(BODY, for_typing(BODY)) == BODY


@pytest.mark.parametrize(
    ("old", "typed", "stored"),
    [
        ("says", "says *twice*", "says \\*twice\\*"),
        ("North", "North | East", "North \\| East"),
        ("Run `a", "Run `_a", "Run `_a"),
        ("- Two", "- Two\n\n# 3 berths\n\n1. May\n\n2.5 kg", "- Two\n\n\\# 3 berths\n\n1\\. May\n\n2.5 kg"),
        ("- One\n- Two", "- Two\n- One", "- Two\n- One"),
    ],
)
def test_a_typed_sign_is_escaped_where_it_would_be_markup(old, typed, stored):
    assert retyped(BODY, for_typing(BODY).replace(old, typed)) == BODY.replace(old, stored)


@given(st.text("ab1 *_`[]()<>&;#|\\~!-+=.", min_size=1, max_size=20).filter(str.strip), st.booleans())
def test_whatever_is_typed_is_shown(typed, is_a_paragraph):
    typed = " ".join(typed.split())
    text = f"Before\n\n{typed}\n\nAfter\n" if is_a_paragraph else f"Before {typed} z\n\nAfter\n"
    shown = [each.text for each in read_body(retyped("Before\n\nAfter\n", text)).paragraphs]
    assert shown == text.strip().split("\n\n")


@pytest.mark.parametrize(
    ("old", "typed"), [("l. First", "1. First"), ("See [1]", "See [1](a)"), ("a * b * c", "a*b*c"), ("Fee", "    Fee")]
)
def test_an_edit_gives_no_old_sign_a_meaning(old, typed):
    [paragraph] = read_body(retyped(f"{old}\n", f"{typed}\n")).paragraphs
    assert (paragraph.kind, paragraph.text) == ("paragraph", typed.strip())
