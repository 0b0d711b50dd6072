"""Suggestions are shown in every report, and decide nothing."""

import openpyxl
import pytest
from desks import FILING, LIKELY
from lxml import html

import liquet
from liquet.mcp.screening import screen_tool
from liquet.screening.options import Options
from liquet.screening.suggestions import with_suggestions_held

HELD = "Not a verdict: the claim would be EX-05 if the suggestion for “End user declared” (yes) held."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/likely.txt").write_text(FILING + LIKELY)
    (tmp_path / "in/silent.txt").write_text(FILING)
    return tmp_path / "in"


def test_the_record_has_the_claim_that_would_follow_and_the_same_verdicts(northgate):
    record, silent = (liquet.screen_text(northgate, FILING + each) for each in (LIKELY, ""))
    assert record["if_suggestions_held"] == {
        "claim": "EX-05",
        "facts": ["sample_only", "per_shipment_kg", "end_user_declared", "destination_zone"],
        "suggested": ["end_user_declared"],
        "text": HELD,
    }
    assert all(record[key] == silent[key] for key in ("exemptions", "claim", "better_if_resolved", "questions"))


def test_it_is_left_out_where_the_claim_would_be_the_same(northgate):
    record = liquet.screen_text(northgate, FILING.replace("12 kg", "40 kg") + LIKELY)
    assert "suggested" in record["reading"]["end_user_declared"] and "if_suggestions_held" not in record


def test_a_matter_of_judgement_is_never_supposed(northgate, northgate_file, tmp_path):
    record = liquet.screen_text(northgate, FILING + LIKELY)
    del record["if_suggestions_held"]
    judged = northgate_file.read_text().replace("  end_user_declared:\n", "  end_user_declared:\n    judged: true\n")
    (tmp_path / "judged.yaml").write_text(judged)
    assert "if_suggestions_held" not in with_suggestions_held(
        record, liquet.load_schedule(tmp_path / "judged.yaml"), None
    )


def test_the_terminal(run, northgate_file, folder):
    one, many = (" ".join(run("screen", northgate_file, e).stdout.split()) for e in (folder / "likely.txt", folder))
    assert HELD in one and "unclear Suggested: yes" in one
    assert f"likely {HELD}" in many and many.count("Not a verdict") == 1


def test_the_workbook_and_the_report_show_it_and_csv_does_not(run, northgate_file, folder, tmp_path):
    for name in ("r.xlsx", "r.html", "r.csv"):
        run("screen", northgate_file, folder, "--out", name)
    book = openpyxl.load_workbook(tmp_path / "r.xlsx")
    assert list(book["If suggestions held"].values)[1:] == [("likely", None, "EX-05", HELD)]
    assert ("End user declared", "unclear", None, "yes") in [(*e[1:4], e[-1]) for e in book["Evidence"].values]
    page = html.fromstring((tmp_path / "r.html").read_bytes())
    assert [each.text_content() for each in page.find_class("likely")] == [HELD, "Suggested: yes"]
    _, likely, silent = (tmp_path / "r.csv").read_text().splitlines()
    assert likely.removeprefix("likely") == silent.removeprefix("silent")


def test_an_agent_is_told_that_it_is_no_verdict(northgate):
    record = screen_tool([northgate], Options())("northgate", FILING + LIKELY)
    assert (record["claim"], record["if_suggestions_held"]["text"]) == (None, HELD)
