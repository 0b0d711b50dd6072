"""On SQLite and on PostgreSQL: migrations, the queue, the history, deletion and backups."""

import io
import json
import os
import signal
import zipfile
from functools import partial
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner
from desks import FILING, PASSWORD, Desk, serving
from samples import file_case
from sqlalchemy import func, insert, select, text
from sqlalchemy.exc import DBAPIError
from waiting import until

from liquet import LiquetError
from liquet.cli.desk import desk as desk_commands
from liquet.desk import accounts
from liquet.desk.jobs import queue
from liquet.desk.jobs.worker import Worker
from liquet.desk.storage import backup, integrity, tables, word_index
from liquet.desk.storage.database import Database, migrate
from liquet.reading.readers.choose import ReaderChoice
from liquet.screening.options import Options

KEPT = {"events": "who = 'x'", "blobs": "sha256 = 'x'", "documents": "text = 'x'", "confirmations": "record = '{}'"}


def execute(desk, *statements):
    with desk.database.writing() as connection:
        for each in statements:
            connection.execute(text(each))


def faults(desk):
    with desk.database.reading() as connection:
        return list(integrity.faults(connection))


def confirmed(desk, **options):
    number = desk.open(**options)
    desk.declare(number)
    desk.confirm(number)
    return number


@pytest.mark.filterwarnings("ignore:.*expression-based index")
def test_the_migrations_make_the_tables_that_the_code_expects(desk):
    options = {"include_name": lambda name, kind, _: kind != "table" or not name.startswith("case_words")}
    with desk.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=options), tables.metadata) == []


def test_an_upgrade_lets_search_find_every_word_of_a_long_case(url, northgate_file, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("liquet.desk.storage.database.migrate", partial(migrate, to="3"))
        earlier.setattr(word_index, "_words", lambda texts, whole=word_index._words: whole(texts)[:15_000])
        desk = Desk(url, northgate_file)
        case = desk.open(name="long.txt")
        with desk.database.writing() as connection:
            row = dict(connection.execute(select(tables.documents)).mappings().one())
            row |= {"id": 2, "text": " ".join(f"w{at}x" for at in range(16_000))}
            connection.execute(insert(tables.documents), row)
            word_index.index(connection, case)
        assert (desk.names(q="w1x"), desk.names(q="w15999x")) == (["long"], [])
    desk.database.upgrade()
    assert (desk.names(q="w1x w15999x"), desk.names(q="w1x w16000x")) == (["long"], [])
    desk.database.close()


def test_a_desk_from_a_newer_release_is_left_alone(desk):
    execute(desk, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(LiquetError, match="newer Liquet"):
        desk.database.upgrade()


def test_the_database_refuses_to_alter_the_past(desk):
    confirmed(desk)
    for table, change in KEPT.items():
        for statement in (f"UPDATE {table} SET {change}", f"DELETE FROM {table}"):
            with pytest.raises(DBAPIError):
                execute(desk, statement)
    assert faults(desk) == []


@pytest.mark.parametrize(
    ("table", "change", "told"),
    [
        ("events", "who = 'Eve' WHERE kind = 'fact_corrected'", "its history was altered"),
        ("documents", "text = text || ' more'", "the text of filing.txt was altered"),
        ("blobs", "data = substr(data, 2)", "filing.txt was altered"),
    ],
)
def test_check_finds_what_was_altered_behind_the_desks_back(desk, run, table, change, told):
    confirmed(desk)
    if desk.database.is_sqlite:
        with desk.database.reading() as connection:
            names = connection.scalars(text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all()
        execute(desk, *(f"DROP TRIGGER {each}" for each in names))
    else:
        execute(desk, f"ALTER TABLE {table} DISABLE TRIGGER USER")
    execute(desk, f"UPDATE {table} SET {change}")
    done = run("desk", "check", env=os.environ | {"LIQUET_DATABASE_URL": desk.url})
    assert (done.returncode, told in done.stdout) == (1, True)


def test_a_worker_that_lost_its_lease_stores_nothing(desk):
    number = desk.open(screened=False)
    slow = queue.take(desk.database)
    assert queue.take(desk.database) is None
    execute(desk, "UPDATE jobs SET leased_until = 0")
    desk.screen()
    Worker(desk.database, Options(ReaderChoice("text"))).do(slow)
    assert desk.kinds(number) == ["opened", "screened"]


def test_a_dossier_that_keeps_killing_its_worker_fails_by_name(desk):
    number = desk.open(screened=False)
    for _ in range(3):
        queue.take(desk.database)
        execute(desk, "UPDATE jobs SET leased_until = 0")
    desk.screen()
    assert "died, 3 times" in desk.get(f"cases/{number}")["error"]


def test_after_kill_9_every_accepted_upload_is_screened_exactly_once(desk):
    uploads = [("files", (f"{at}.txt", FILING * 3)) for at in range(80)]
    with serving(desk.url) as (process, http):
        accepted = http.post("/api/v1/cases", data={"schedule": "northgate"}, files=uploads).json()["cases"]
        until(lambda: http.get("/api/v1/progress").json()["to_review"] >= 3)
        os.killpg(process.pid, signal.SIGKILL)
    assert 0 < desk.get("progress")["queued"] < len(accepted) == 80
    with serving(desk.url) as (_, http):
        until(lambda: not http.get("/api/v1/progress").json()["queued"])
    assert all(desk.kinds(each["id"]) == ["opened", "screened"] for each in accepted)
    assert faults(desk) == []


def test_deleting_a_case_leaves_only_a_line_in_the_log(desk):
    kept, number = confirmed(desk, name="kept.txt"), confirmed(desk, content=f"{FILING}Xylophonist.", name="gone.txt")
    desk.call("DELETE", f"cases/{number}", 422, params={"reason": " "})
    desk.call("DELETE", f"cases/{number}", params={"reason": "Asked to by the filer"})
    last = desk.get("log")[-1]
    assert (last["kind"], last["reason"], len(last["detail"]["files"])) == ("case_deleted", "Asked to by the filer", 1)
    with desk.database.reading() as connection:
        for table in (each for each in tables.metadata.sorted_tables if "case_id" in each.c):
            assert not connection.scalar(select(func.count()).where(table.c.case_id == number))
    if desk.database.is_sqlite:
        path = Path(str(desk.database))
        assert not any(b"ylophonist" in each.read_bytes() for each in path.parent.glob(f"{path.name}*"))
    assert (desk.names(), faults(desk)) == (["kept"], [])
    assert kept < number < desk.open(name="new.txt")


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_a_backup_restores_whole_on_either_database(desk, new_url, target):
    number, queued = confirmed(desk), desk.open(name="queued.txt", screened=False)
    deleted = desk.open(name="deleted.txt", screened=False)
    desk.call("DELETE", f"cases/{deleted}", params={"reason": "A mistake"})
    data, copy = desk.get("backup").content, Desk(new_url(target))
    assert backup.restore(copy.database, io.BytesIO(data), "ann") == 2
    for path in (f"cases/{number}", f"cases/{number}/history", f"cases/{number}/confirmations", "schedules"):
        assert copy.get(path) == desk.get(path)
    assert (copy.names(q="harbour"), faults(copy)) == (["filing"], [])
    assert copy.open(name="new.txt") > deleted
    assert copy.kinds(queued) == ["opened", "screened"]
    with pytest.raises(LiquetError, match="never overwrites"):
        backup.restore(copy.database, io.BytesIO(data), "ann")
    copy.database.close()


@pytest.mark.parametrize(
    ("changes", "options", "is_kept"),
    [
        ([], [], True),
        ([], ["--erase-passwords"], False),
        ([{"disabled": True}], [], False),
        ([{"role": "viewer"}, {"password": "a newer long password"}], [], False),
        ([{"disabled": True}, {"disabled": False}], [], True),
    ],
)
def test_a_restore_gives_back_no_access_that_was_taken_away(lone_desk, new_url, tmp_path, changes, options, is_kept):
    url = new_url("sqlite")

    def command(*arguments, **options):
        return CliRunner().invoke(desk_commands, arguments, env={"LIQUET_DATABASE_URL": url}, **options).output

    def signs_in(password):
        return copy.client().post("/api/v1/session", json={"name": "bo", "password": password}).is_success

    with lone_desk.database.writing() as connection:
        accounts.add(connection, "set-up", "ann", "admin", PASSWORD)
        accounts.add(connection, "ann", "bo", "reviewer", PASSWORD)
        token = accounts.make_token(connection, "ann", "ann", "soon revoked")
    with (tmp_path / "desk.zip").open("wb") as stream:
        backup.write_backup(lone_desk.database, stream)
    with lone_desk.database.writing() as connection:
        for change in changes:
            accounts.change(connection, "ann", "bo", **change)
    assert ("until they have a new password" not in command("restore", stream.name, *options)) == is_kept
    copy = Desk(url)
    assert copy.client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/cases").status_code == 401
    assert (signs_in(PASSWORD), signs_in("")) == (is_kept, False)
    command("change-user", "bo", "--password", input="another long password\n")
    assert signs_in("another long password")
    copy.database.close()


def test_a_restore_brings_back_every_row(lone_samples_desk, url):
    def rows(database):
        with database.reading() as connection:
            every = tables.metadata.sorted_tables
            return {e.name: connection.execute(select(e).order_by(*e.primary_key)).all() for e in every}

    desk, copy = lone_samples_desk, Database(url)
    desk.confirm(case := file_case(desk, "a"))
    desk.change(case, "decision", text="It qualifies.", format="eml")
    desk.call("POST", f"cases/{case}/renew")
    desk.call("PUT", "letter-templates/samples", json={"text": "{outcome}"})
    desk.call("POST", "mail", files={"files": ("a.eml", "From: a@b.example\nSubject: Your filing a\n\nHello.")})
    backup.restore(copy, io.BytesIO(desk.get("backup").content), "ann")
    before, after = rows(desk.database), rows(copy)
    copy.close()
    assert after["events"].pop().kind == "restored"
    assert after == before and all(before[each] for each in ("mail_cases", "renewals", "deadlines", "jobs"))


def test_a_damaged_backup_restores_nothing(lone_desk, url):
    confirmed(lone_desk)
    whole, damaged = zipfile.ZipFile(io.BytesIO(lone_desk.get("backup").content)), io.BytesIO()
    with zipfile.ZipFile(damaged, "w") as pack:
        for name in whole.namelist():
            pack.writestr(name, b"other" if name.startswith("originals/") else whole.read(name))
    database = Database(url)
    with pytest.raises(LiquetError, match="damaged"):
        backup.restore(database, damaged, "ann")
    with pytest.raises(LiquetError, match="no desk"):
        database.upgrade(must_exist=True)
    database.close()


def repacked(data, **changes):
    whole, changed = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    with zipfile.ZipFile(changed, "w") as pack:
        for name in whole.namelist():
            content = whole.read(name)
            pack.writestr(name, json.dumps(json.loads(content) | changes) if name == "desk.json" else content)
    return changed.getvalue()


def test_each_refusal_of_a_restore_names_its_own_cause(lone_desk, url):
    number, database = confirmed(lone_desk), Database(url)
    data = lone_desk.get("backup").content

    def refusal(given):
        with pytest.raises(LiquetError, match="Nothing was restored") as refused:
            backup.restore(database, io.BytesIO(given), "ann")
        return str(refused.value)

    assert "it is empty" in refusal(b"")
    assert "This is a database" in refusal(Path(str(lone_desk.database)).read_bytes())
    assert "cut short" in refusal(data[:-100])
    assert "This zip is not a backup" in refusal(lone_desk.get(f"cases/{number}/export", format="zip").content)
    assert "made by Liquet 9.0, which is newer" in refusal(repacked(data, revision="99", liquet="9.0"))
    with database.writing() as connection:
        connection.execute(text("CREATE TABLE users (name TEXT)"))
    assert "another program's table, users" in refusal(data)
    with database.writing() as connection:
        connection.execute(text("DROP TABLE users"))
        connection.execute(text("CREATE VIEW cases AS SELECT 1 AS id"))
    assert f"The database {database} failed" in refusal(data)
    database.close()


def test_the_commands_need_no_set_up(run, tmp_path, lone_desk):
    confirmed(lone_desk)
    assert run("desk", "backup", "b.zip", env=os.environ | {"LIQUET_DATABASE_URL": lone_desk.url}).returncode == 0
    home = os.environ | {"LIQUET_HOME": str(tmp_path / "home")}
    assert "There is no desk" in run("desk", "check", env=home).stderr
    assert "Restored 1 case" in run("desk", "restore", "b.zip", env=home).stderr
    assert run("desk", "check", env=home).returncode == 0


def test_a_desk_that_has_stopped_is_one_file(run, tmp_path, northgate_file):
    url = f"sqlite:///{tmp_path}/desk.sqlite"
    with serving(url, northgate_file, "--jobs", 1) as (process, http):
        http.post("/api/v1/cases", data={"schedule": "northgate"}, files={"files": ("filing.txt", FILING)})
        until(lambda: http.get("/api/v1/progress").json()["to_review"])
        process.terminate()
        process.wait()
    assert [each.name for each in tmp_path.iterdir()] == ["desk.sqlite"]
    run("desk", "add-user", "ann", "--role", "admin", input=PASSWORD, env=os.environ | {"LIQUET_DATABASE_URL": url})
    assert [each.name for each in tmp_path.iterdir()] == ["desk.sqlite"]


def test_a_database_that_cannot_be_reached_is_named_without_its_password(run, tmp_path):
    url = f"postgresql://ann:hunter2@/desk?host={tmp_path}"
    done = run("serve", env=os.environ | {"LIQUET_DATABASE_URL": url})
    assert "Cannot open the desk's database" in done.stderr and "hunter2" not in done.stderr
