import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

import liquet
from liquet.machine import home
from liquet.schedule.load import SHIPPED, shipped_names
from liquet.screening import batch

SCHEDULE = """format: 1
id: parcels
authority: An invented rule.
facts:
  weight: {type: number, unit: kg}
  sender: {type: text}
exemptions:
  - id: LIGHT
    conditions: [{id: weight, text: It is light, fact: weight, at_most: 5 kg}]
"""


@pytest.fixture
def loaded(monkeypatch, tmp_path):
    """The dossiers that have been opened since it was last cleared."""
    monkeypatch.delenv("LIQUET_CACHE")
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path / "home"))
    names, load = [], batch.load_dossier
    monkeypatch.setattr(batch, "load_dossier", lambda path, **how: names.append(path.name) or load(path, **how))
    return names


@pytest.fixture
def claims(tmp_path, loaded):
    (folder := tmp_path / "in" / "b").mkdir(parents=True)
    (folder.parent / "a.txt").write_text("Weight: 4 kg\nSender: Quillon Traders\n")
    (folder / "form.txt").write_text("Mass: 7 kg\nWeight: 7 kg\n")

    def screened(schedule=SCHEDULE, **options):
        (tmp_path / "s.yaml").write_text(schedule)
        loaded.clear()
        return [each["claim"] for each in liquet.screen_all(tmp_path / "s.yaml", folder.parent, **options)]

    assert (screened(), loaded) == (["LIGHT", None], ["a.txt", "b"])
    return screened


def test_a_change_of_limits_reads_nothing_again(claims, loaded):
    assert (claims(SCHEDULE.replace("5 kg", "8 kg")), loaded) == (["LIGHT", "LIGHT"], [])


def test_every_dossier_is_kept_though_several_are_read_at_once(claims, loaded):
    claims(locale="en-GB", jobs=2)
    assert (claims(locale="en-GB"), loaded) == (["LIGHT", None], [])


def test_whatever_could_change_a_reading_is_read_again(claims, loaded, tmp_path):
    form = tmp_path / "in/b/form.txt"
    before = form.stat()
    form.write_text(form.read_text().replace("7", "3"))
    os.utime(form, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (claims(), loaded) == (["LIGHT", "LIGHT"], ["b"])
    (facts := tmp_path / "facts.yaml").write_text("{by: Ann, reason: Weighed, facts: {weight: 9 kg}}")
    renamed = SCHEDULE.replace("unit: kg", "unit: kg, aliases: [mass]")
    for changed in ({"locale": "de-DE"}, {"reader": "fields"}, {"facts": facts}, {"schedule": renamed}):
        claims(**changed)
        assert loaded == ["a.txt", "b"], changed


def test_what_is_kept_cannot_be_read_without_the_dossier_and_damage_only_costs_time(claims, loaded):
    with closing(sqlite3.connect(home() / "readings.sqlite")) as database, database:
        kept = [value for (value,) in database.execute("select value from kept")]
        database.execute("update kept set value = substr(value, 2)")
    assert len(kept) == 2
    assert not any(b"Quillon" in each or each[12:14] == b"\x78\x01" for each in kept)  # nor is it merely compressed
    assert (claims(), loaded) == (["LIGHT", None], ["a.txt", "b"])


@pytest.mark.parametrize("name", shipped_names())
def test_a_kept_reading_gives_the_same_bytes(name, loaded, tmp_path):
    folder = shutil.copytree(SHIPPED / name / "dossiers", tmp_path / "in")
    first = json.dumps(list(liquet.screen_all(name, folder)))
    loaded.clear()
    assert (json.dumps(list(liquet.screen_all(name, folder))), loaded) == (first, [])
