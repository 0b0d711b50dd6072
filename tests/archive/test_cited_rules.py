"""A schedule that cites the archive."""

import pytest
from archives import write
from desks import FILING, Desk

import liquet
from liquet.archive.files.anchors import anchor_of
from liquet.desk.jobs.worker import Worker
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options

RULE = "A sample may weigh <no> more than 25 kg."
SHOWN = "A sample may weigh &lt;no&gt; more than 25 kg."


@pytest.fixture
def schedule(folder, tmp_path, northgate_file):
    write(folder, "notice 12", RULE.replace("<", "\\<"))
    cited = f'at_most: 25, source: "Part 5; see notice 12#{anchor_of(RULE)}"}}'
    (tmp_path / "s.yaml").write_text(northgate_file.read_text().replace("at_most: 25}", cited))
    (tmp_path / "heavy.txt").write_text(FILING.replace("12 kg", "40 kg"))
    return tmp_path / "s.yaml"


def test_the_record_has_the_rules_own_words(schedule, folder, run):
    [cited] = liquet.screen_text(schedule, FILING, archive=folder)["cited"]
    assert (cited["cited_by"], cited["text"], cited["status"]) == (["EX-05.c2"], RULE, "resolved")
    assert "cited" not in liquet.screen_text(schedule, FILING)
    assert RULE in run("screen", schedule, "heavy.txt", "--archive", folder).stdout
    assert SHOWN in run("screen", schedule, "heavy.txt", "--archive", folder, "--format", "html").stdout


def test_check_warns_when_the_paragraph_has_changed(schedule, folder, run):
    assert "notice 12" not in run("schedule", "check", schedule, "--archive", folder).stderr
    write(folder, "notice 12", RULE.replace("25", "20"))
    done = run("schedule", "check", schedule, "--archive", folder)
    assert done.returncode == 0 and "EX-05.c2: notice 12#p-" in done.stderr and "has changed" in done.stderr
    with pytest.warns(UserWarning, match="has changed"):
        assert "text" not in liquet.screen_text(schedule, FILING, archive=folder)["cited"][0]


@pytest.mark.filterwarnings("ignore:.*Tier B")
def test_a_summary_is_never_given_as_the_rule(schedule, folder):
    write(folder, "notice 12", RULE.replace("<", "\\<"), x_liquet_tier="B")
    assert "text" not in liquet.screen_text(schedule, FILING, archive=folder)["cited"][0]


def test_the_case_page_shows_them_and_confirming_freezes_them(schedule, folder, tmp_path):
    desk = Desk(f"sqlite:///{tmp_path}/desk", schedule, archive=liquet.Archive(folder))
    earlier, number = desk.open(name="earlier.txt"), desk.open(screened=False)
    Worker(desk.database, Options(ReaderChoice("text"), archive=folder)).drain()
    assert SHOWN in desk.http.get(f"/cases/{earlier}").text
    desk.change(number, "confirm")
    write(folder, "notice 12", "Repealed.")
    assert SHOWN in desk.http.get(f"/cases/{number}").text
