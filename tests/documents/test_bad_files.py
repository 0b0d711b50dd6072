import contextlib
import os
import signal
import threading
import time
import zipfile
from io import BytesIO

import pytest
from files import compound, pdf, placed, word, workbook, zipped
from PIL import Image

import liquet
from liquet import limits
from liquet.documents.isolation import isolated
from liquet.documents.load import load_bytes

PAGE = placed((50, 1, "Annual quantity: 35 kg"))


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"a.txt": "Hello"})


def bomb():
    with zipfile.ZipFile(stream := BytesIO(), "w") as file:
        file.writestr("a.txt", "x")
        file.filelist[0].file_size = 3 * 2**30
    return stream.getvalue()


def huge_picture():
    Image.new("1", (13000, 13000)).save(stream := BytesIO(), "PNG")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: pdf(PAGE, encrypt="secret"), "password"),
        ("a.pdf", lambda: pdf(PAGE)[:400], "truncated"),
        ("a.docx", lambda: word("<w:p/>")[:60], "truncated"),
        ("a.docx", lambda: word("<w:p>"), "damaged"),
        ("a.docx", lambda: compound({"EncryptedPackage": b"x"}), "password"),
        ("a.doc", lambda: compound({"WordDocument": b"x"}), "LibreOffice"),
        ("a.xlsx", lambda: workbook([["a"]])[:900], "truncated"),
        ("a.zip", bomb, "limit of 1,000 MB"),
        ("a.zip", lambda: nested(12), "nested deeper"),
        ("a.zip", lambda: zipped({f"{at}.txt": "x" for at in range(2001)}), "2,000 files"),
        ("a.png", huge_picture, "pixels"),
        ("a.json", lambda: b"[" * 100_000, "nested deeper"),
        ("a.json", lambda: b"{oops", "not valid JSON"),
        ("a.html", lambda: b"<div>" * 5000 + b"deep", "nested too deeply"),
        ("a.csv", lambda: b'a,b\n"1,2\n3,4\n5,6\n', "never closed"),
    ],
)
def test_a_bad_file_is_unread_and_is_never_silence(northgate, tmp_path, name, make, cause):
    (tmp_path / name).write_bytes(make())
    (tmp_path / "note.txt").write_text("Packaging: ampoules\nComposition: NSR-01190")
    record = liquet.screen(northgate, tmp_path)
    (part,) = record["unread"]
    assert part["source"].startswith(name)
    assert cause in part["reason"]
    assert record["reading"]["packaging"]["value"] == "ampoule"
    assert record["reading"]["annual_quantity_kg"]["status"] == "unread"
    assert record["reading"]["components"]["partial"]
    assert [flag["kind"] for flag in record["flags"]] == ["unread"]


@pytest.mark.parametrize(
    ("function", "argument", "cause"), [("time:sleep", 60, "no progress"), ("os:_exit", 1, "crashed")]
)
def test_a_hang_or_a_crash_costs_one_file(monkeypatch, function, argument, cause):
    with monkeypatch.context() as patched, pytest.raises(liquet.LiquetError, match=cause):
        patched.setattr(limits, "SECONDS", 1 if cause == "no progress" else 60)
        isolated(function, argument)
    assert "35 kg" in load_bytes("a.pdf", pdf(PAGE)).documents[0].text


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="this system cannot hold a process back")
@pytest.mark.parametrize(("seconds_of_work", "is_cut_off"), [(0.5, False), (60, True)])
def test_waiting_for_a_processor_is_no_hang(monkeypatch, seconds_of_work, is_cut_off):
    worker, done = isolated("os:getpid"), threading.Event()
    work = f"import time\nend = time.process_time() + {seconds_of_work}\nwhile time.process_time() < end: pass"

    def share_the_processor():
        with contextlib.suppress(ProcessLookupError):
            while not done.wait(0.05):
                os.kill(worker, signal.SIGSTOP)
                time.sleep(0.3 * (not is_cut_off))
                os.kill(worker, signal.SIGCONT)

    monkeypatch.setattr(limits, "SECONDS", 2)
    (thread := threading.Thread(target=share_the_processor)).start()
    try:
        with pytest.raises(liquet.LiquetError, match="no progress") if is_cut_off else contextlib.nullcontext():
            isolated("builtins:exec", work, {})
    finally:
        done.set()
        thread.join()


def test_a_file_over_the_size_limit_is_not_opened(northgate, tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(liquet.LiquetError, match="limit of 200 MB"):
        liquet.screen(northgate, tmp_path / "a.txt")


@pytest.mark.parametrize("as_zip", [False, True])
def test_files_of_one_dossier_can_conflict(northgate, tmp_path, as_zip):
    members = {"form.pdf": pdf(PAGE), "memo.txt": b"The annual quantity is 50 kg.", ".DS_Store": b"\0\1"}
    (tmp_path / "case").mkdir()
    for name, data in {"../case.zip": zipped(members)}.items() if as_zip else members.items():
        (tmp_path / "case" / name).write_bytes(data)
    record = liquet.screen(northgate, tmp_path / ("case.zip" if as_zip else "case"))
    quantity = record["reading"]["annual_quantity_kg"]
    assert (record["dossier"], record["unread"], quantity["status"], quantity["values"]) == (
        "case",
        [],
        "conflicting",
        [35, 50],
    )
    assert [each["source"].removeprefix("case.zip/") for each in quantity["evidence"]] == ["form.pdf", "memo.txt"]
