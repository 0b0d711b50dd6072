import json

import pytest

from liquet.safe_text import csv_cell, json_text, one_line, printable

STEERING = "a\x1b[2Jb\x9bc\u202ed\x07"


def test_steering_characters_are_replaced_one_for_one():
    assert printable(STEERING) == "a\ufffd[2Jb\ufffdc\ufffdd\ufffd"
    assert printable("Größe\t5 µm\n日本") == "Größe\t5 µm\n日本"


def test_one_line_has_no_breaks():
    assert one_line(" two\r\nlines\tand\u2028more ") == "two lines and more"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_a_formula_is_disarmed(text):
    assert csv_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-12", "-0.5", "NG-001", ""])
def test_an_ordinary_cell_is_left_alone(text):
    assert csv_cell(text) == text


def test_json_escapes_steering_characters_and_loses_nothing():
    written = json_text({"quote": STEERING + "é"})
    assert written.isprintable()
    assert "é" in written
    assert json.loads(written) == {"quote": STEERING + "é"}
