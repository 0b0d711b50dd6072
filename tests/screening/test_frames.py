"""Registers and results as Parquet and as data frames."""

import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal

import pandas
import polars
import pytest
from hypothesis import given
from hypothesis import strategies as st
from registers import SAVED

import liquet
from liquet.documents.formats.spreadsheets.cell_text import cell_text
from liquet.documents.formats.spreadsheets.column_text import as_text
from liquet.screening.registers.files import blocks, open

pytestmark = pytest.mark.filterwarnings("ignore:Facts with no column", "ignore:.*and no rows")

TYPED = {
    "id": [1, 2, 3],
    "intended_use": ["research", "research", None],
    "annual_quantity_kg": [0.1 * 3 / 0.03, 10.001, float("nan")],  # the first is a hair over 10
    "components": [["NSR-00001"], [], None],
    "packaging": ["ampoule", "sealed units", "TBC"],
    "sample_only": [False, None, True],
}
EXPECTED = [("1", "QUALIFIES", "EX-01"), ("2", "FAILS", None), ("3", "INSUFFICIENT_INFORMATION", None)]


def test_a_polars_frame_gives_a_polars_frame(northgate, monkeypatch):
    monkeypatch.setattr(open, "PART_ROWS", 2)
    results = liquet.screen_register(northgate, polars.DataFrame(TYPED))
    assert results.select("id", "EX-01", "claim").rows() == EXPECTED
    assert liquet.screen_register(northgate, polars.LazyFrame(TYPED)).equals(results)
    assert liquet.screen_register(northgate, polars.DataFrame(TYPED).clear()).equals(results.clear())


def test_a_pandas_frame_gives_a_pandas_frame(northgate):
    results = liquet.screen_register(northgate, pandas.DataFrame(TYPED).set_index("id"))
    assert list(results["EX-01"]) == [verdict for _, verdict, _ in EXPECTED]
    assert list(results["claim"].isna()) == [False, True, True]


def test_what_is_no_register_is_refused(northgate, tmp_path):
    (tmp_path / "cut.parquet").write_bytes(SAVED["frame.parquet"][:-40])
    (tmp_path / "open.csv").write_text('id,a,b\nA,1,2\nB,"1,2\nC,1,2\nD,1,2\n')
    causes = {"cut.parquet": "damaged", "gone.csv": "no such file", "open.csv": "line 3 is never closed", "": "folder"}
    for name, cause in causes.items():
        with pytest.raises(liquet.LiquetError, match=f"Cannot read .*{cause}"):
            liquet.screen_register(northgate, tmp_path / name)
    with pytest.raises(liquet.LiquetError, match="not a list"):
        liquet.screen_register(northgate, [TYPED])


def test_an_exemption_cannot_take_a_columns_place(northgate_file, tmp_path):
    (tmp_path / "s.yaml").write_text(northgate_file.read_text().replace("id: EX-01", "id: claim"))
    with pytest.raises(liquet.LiquetError, match='both called "claim"'):
        liquet.screen_register(tmp_path / "s.yaml", polars.DataFrame(TYPED))


def test_parquet_goes_in_and_out_of_the_command(run, northgate, northgate_file, tmp_path):
    polars.DataFrame(TYPED).write_parquet(tmp_path / "in [1].parquet")
    assert run("screen", northgate_file, "--register", "in [1].parquet", "--out", "out.parquet").returncode == 0
    assert polars.read_parquet(tmp_path / "out.parquet").equals(
        liquet.screen_register(northgate, polars.DataFrame(TYPED))
    )
    for name in ("folder.parquet", "folder.csv"):
        run("screen", northgate_file, northgate_file.parent / "dossiers", "--out", name)
    assert polars.read_parquet(tmp_path / "folder.parquet").equals(polars.read_csv(tmp_path / "folder.csv"))


@pytest.mark.filterwarnings("ignore:Read the sheet", "ignore:Left out row")
@pytest.mark.parametrize("name", SAVED)
def test_the_results_are_the_same_however_it_was_saved(northgate, tmp_path, name):
    for each in (name, "clean.csv"):
        (tmp_path / each).write_bytes(SAVED[each])
    assert liquet.screen_register(northgate, tmp_path / name).equals(
        liquet.screen_register(northgate, tmp_path / "clean.csv")
    )


@pytest.mark.filterwarnings("ignore:Left out row")
@pytest.mark.parametrize(
    ("last", "ids", "errors"), [("R0,1", ["R99", "R0"], 2), ("Total,9", ["R98", "R99"], 0), ("é,1", ["R99", "é"], 0)]
)
def test_a_surprise_at_the_end_of_a_large_file_is_not_missed(northgate, tmp_path, monkeypatch, last, ids, errors):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100_000)
    rows = "".join(f"R{at},1,{'x' * 5000}\n" for at in range(100))
    (tmp_path / "r.csv").write_bytes(f"id,Annual quantity,\n{rows}{last}\n".encode("cp1252"))
    results = liquet.screen_register(northgate, tmp_path / "r.csv")
    assert (list(results["id"][-2:]), results["error"].count()) == (ids, errors)


@given(
    st.one_of(st.lists(st.decimals(-(10**6), 10**6, places=places).map(float), min_size=1) for places in (0, 3, 8))
    | st.just([1e-30, 1e20, float("inf"), 0.0, 0.1 + 0.2])
    | st.just([Decimal("1.500"), Decimal("12.250")])
    | st.just([datetime(2027, 1, 1), datetime(2027, 1, 1, 9, 30)])
    | st.just([date(2027, 1, 1), None])
    | st.just([[1, 2], []])
)
def test_a_typed_column_reads_as_its_cells_would(values):
    assert [each or "" for each in as_text(polars.Series(values))] == list(map(cell_text, values))


def test_a_reader_that_stops_early_gets_no_traceback(northgate_file, tmp_path):
    (tmp_path / "r.csv").write_text("id\n" + "\n".join(map(str, range(20_000))))
    line = [
        sys.executable,
        "-m",
        "liquet",
        "screen",
        northgate_file,
        "--register",
        tmp_path / "r.csv",
        "--format",
        "csv",
    ]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(1000).startswith(b"id,EX-01")
        process.stdout.close()
        assert b"Traceback" not in process.stderr.read()
