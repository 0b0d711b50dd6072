"""A file that is not there, and a register that is given as a dossier."""

from pathlib import Path

import pytest

import liquet
from liquet.reading.readers import choose
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.job import Job
from liquet.screening.options import Options

MISSING = "Cannot read nosuch/b01.eml: there is no such file"


class ModelLoaded(Exception):
    pass


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    def load(*_):
        raise ModelLoaded

    monkeypatch.setattr(choose, "_with_model", load)
    monkeypatch.chdir(tmp_path)


def test_a_missing_file_needs_no_model(northgate, no_model):
    assert list(liquet.screen_all(northgate, "nosuch/b01.eml", reader="local")) == [
        {"dossier": "b01", "error": MISSING}
    ]
    with pytest.raises(liquet.LiquetError, match=MISSING):
        liquet.screen(northgate, "nosuch/b01.eml", reader="local")


def test_it_is_told_before_a_model_is_loaded_for_the_others(northgate, no_model):
    Path("here.txt").write_text("Intended use: research")
    told = []
    with pytest.raises(ModelLoaded):
        Job(northgate, [Path("here.txt"), Path("nosuch/b01.eml")], Options(ReaderChoice("local")), foretell=told.append)
    assert told == [MISSING]


def test_no_verdict_mixes_the_rows_of_a_register(northgate, tmp_path):
    (path := tmp_path / "items.csv").write_text("Ref,Intended use,Annual quantity (kg)\nR-1,research,\nR-2,,4.5\n")
    record = liquet.screen(northgate, path, reader="text")
    assert {each["status"] for each in record["reading"].values()} == {"unclear", "not_stated"}
    assert [each["kind"] for each in record["flags"] if "--register" in each["message"]] == ["register"]


def test_a_table_of_one_item_is_still_a_dossier(northgate, tmp_path):
    (path := tmp_path / "item.csv").write_text("Ref,Intended use,Annual quantity (kg)\nR-1,research,4.5\nTotal,,4.5\n")
    record = liquet.screen(northgate, path, reader="text")
    assert record["reading"]["annual_quantity_kg"]["value"] == 4.5
    assert not record["flags"]
