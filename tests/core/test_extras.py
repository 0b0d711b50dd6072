"""Liquet with no extra: the rest works, and what needs one says how to add it."""

import os

import pytest

ABSENT = "distributed dotenv fsspec onnx pandas psycopg rapidocr s3fs scipy sklearn torch transformers"
SCREEN = "screen examples/northgate/schedule.yaml examples/northgate/dossiers/NG-001.eml"


@pytest.fixture
def bare(root, run, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules |= dict.fromkeys({ABSENT.split()})")
    for each in ("examples", "cases"):
        (tmp_path / each).symlink_to(root / each)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "LIQUET_HOME": str(tmp_path)}
    return lambda line, **settings: run(*line.split(), env=environment | settings)


@pytest.mark.parametrize("line", [SCREEN, "archive search examples/saltmere/archive dues"])
def test_the_rest_works(bare, line):
    done = bare(line)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_default_reader_needs_none(bare, local):
    done = bare(f"{SCREEN} --format jsonl", LIQUET_READER="auto")
    assert (done.returncode, done.stderr, '"reader": "local"' in done.stdout) == (0, "", True)


@pytest.mark.parametrize(
    ("extra", "line", "settings"),
    [
        ("local", f"{SCREEN} --reader local --model some/other", {}),
        ("llm", f"{SCREEN} --reader llm", {}),
        ("cluster", f"{SCREEN} --cluster tcp://127.0.0.1:0", {}),
        ("learn", "learn cases/tuning/northgate --out learned.json", {}),
        ("ocr", "extract examples/saltmere/archive/newsletters/1959-03.png", {}),
        ("local", "archive search examples/saltmere/archive dues --semantic", {}),
        ("postgres", "desk check", {"LIQUET_DATABASE_URL": "postgresql:///desk?host=/nowhere"}),
    ],
)
def test_a_missing_extra_is_named_with_the_command_that_adds_it(bare, extra, line, settings):
    done = bare(line, **settings)
    assert done.returncode in (1, 2) and f'pip install "liquet[{extra}]"' in done.stderr
