"""A program written against a release works with every later one."""

import pytest
import surface

import liquet


@pytest.fixture(scope="module")
def today():
    return surface.surface()


def test_nothing_that_was_released_has_gone_or_changed(today):
    assert sorted(surface.frozen() - today) == []


def test_nothing_becomes_public_by_accident(today):
    assert sorted(today - surface.frozen()) == [], "Make it private, or run `make reference` to promise it for good."


def test_a_schedules_problems_keep_their_attributes(tmp_path):
    (tmp_path / "broken.yaml").write_text("id: broken\nfacts: {}\nexemptions: []")
    with pytest.raises(liquet.ScheduleError) as raised:
        liquet.load_schedule(tmp_path / "broken.yaml")
    first = raised.value.problems[0]
    assert isinstance(raised.value, liquet.LiquetError)
    assert (first.file.endswith("broken.yaml"), first.line) == (True, 1)
    assert '"format"' in first.message and "format: 1" in first.hint
