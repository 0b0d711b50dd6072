"""A real Dask scheduler, two worker processes and an S3 server, all on loopback."""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO

import dask
import polars
import pytest
from distributed import Client, LocalCluster
from files import text_as_pdf
from moto.server import ThreadedMotoServer
from s3fs import S3FileSystem
from waiting import free_port, until

from liquet import LiquetError
from liquet.screening.workers.cluster import connected


@pytest.fixture(scope="module")
def s3():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    keys = {"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_DEFAULT_REGION": "us-east-1"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (keys | {"AWS_ENDPOINT_URL": url, "AWS_EC2_METADATA_DISABLED": "true"}).items():
            patch.setenv(name, value)
        store = S3FileSystem(endpoint_url=url, use_listings_cache=False, skip_instance_cache=True)
        store.mkdir("registry")
        yield store
    server.stop()


@contextmanager
def process(*arguments, folder):
    line = [sys.executable, "-m", *map(str, arguments)]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL) as started:
        try:
            yield started
        finally:
            started.kill()


@pytest.fixture
def cluster(s3, tmp_path, tmp_path_factory, monkeypatch):
    """Its address, its scheduler and its workers."""
    monkeypatch.setenv("LIQUET_HOME", str(tmp_path / "home"))
    address, folder = f"tcp://127.0.0.1:{free_port()}", tmp_path_factory.mktemp("elsewhere")
    local = "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:

        def worker():
            options = "--host", "127.0.0.1", "--no-nanny", "--nthreads", 2, *local
            return stack.enter_context(process("dask", "worker", address, *options, folder=folder))

        scheduler = stack.enter_context(process("dask", "scheduler", "--host", address, *local, folder=folder))
        workers = [worker(), worker()]
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, scheduler, workers


def busy_workers(address):
    with Client(address, set_as_default=False) as client:
        pids = client.run(os.getpid)
        return until(lambda: [pids[name] for name, tasks in client.processing().items() if len(tasks) > 2])


def test_losing_a_worker_loses_no_dossier(cluster, s3, run, northgate_file, tmp_path):
    address, _, workers = cluster
    (folder := tmp_path / "dossiers").mkdir()
    (folder / "both parts").mkdir()
    files = {f"{at}.txt": f"Annual quantity: {at} kg\n{'Hello there. ' * 300}".encode() for at in range(80)}
    files |= {each.name: each.read_bytes() for each in (northgate_file.parent / "dossiers").iterdir()}
    files |= {"both parts/a.txt": b"Packaging: ampoules", "both parts/b.pdf": b"%PDF-1.4 cut", ".DS_Store": b"x"}
    files |= {"empty.txt": b"", "form [1].pdf": text_as_pdf("Packaging: ampoules")}
    for name, data in files.items():
        (folder / name).write_bytes(data)
        s3.pipe_file(f"registry/dossiers/{name}", data)
    s3.pipe_file("registry/schedule.yaml", northgate_file.read_bytes())
    call = "screen", "s3://registry/schedule.yaml", "s3://registry/dossiers/", "--out", "s3://registry/results.jsonl"
    with process("liquet", *call, "--cluster", address, folder=tmp_path) as running:
        until(lambda: any(b'"dossier"' in each.read_bytes() for each in (tmp_path / "home/resume").glob("*")))
        victim = busy_workers(address)[0]
        next(each for each in workers if each.pid == victim).kill()
        assert running.poll() is None
        assert running.wait(300) == 1  # for the empty file
    alone = run("screen", northgate_file, folder, "--format", "jsonl", "--jobs", 1).stdout
    assert s3.cat_file("registry/results.jsonl").decode() == alone
    assert len(alone.splitlines()) == 88


def test_a_register_and_a_shared_folder_give_what_one_machine_gives(cluster, s3, run, northgate_file):
    address = cluster[0]
    register = northgate_file.parent / "register.csv"
    s3.pipe_file("registry/register.csv", register.read_bytes())
    call = "--register", "s3://registry/register.csv", "--out", "s3://registry/results.parquet", "--cluster", address
    assert run("screen", northgate_file, *call).returncode == 0
    alone = run("screen", northgate_file, "--register", register, "--format", "csv").stdout
    assert polars.read_parquet(BytesIO(s3.cat_file("registry/results.parquet"))).write_csv() == alone
    call = "screen", northgate_file, northgate_file.parent / "dossiers", "--register", register, "--format", "jsonl"
    assert run(*call, "--cluster", address).stdout == run(*call).stdout


def test_each_worker_gets_ready_once_and_failures_are_named(cluster, tmp_path):
    address, scheduler, workers = cluster
    ready = f"open({str(tmp_path / 'ready')!r}, 'a').write('x') and eval"
    with connected(address, [], print) as workforce:
        tasks = ["__import__('time').sleep(0.05) or __import__('os').getpid()"] * 40
        assert set(workforce.in_order(partial(eval, ready, {}), tasks, str)) == {each.pid for each in workers}
        assert (tmp_path / "ready").read_text() == "xx"
    with connected(address, [tmp_path / "ready"], print) as workforce:
        (tmp_path / "ready").unlink()
        with pytest.raises(LiquetError, match="A worker cannot see"):
            list(workforce.in_order(partial(partial, eval), ["1"], str))
    with pytest.raises(LiquetError, match="Lost the Dask scheduler"), connected(address, [], print) as workforce:
        for _ in workforce.in_order(partial(partial, eval), tasks, str):
            scheduler.kill()


def test_a_task_that_kills_every_worker_costs_no_other():
    tasks = ["1", "__import__('os')._exit(1)", "3", "4"]
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as restarting,
        connected(restarting.scheduler_address, [], print) as workforce,
    ):
        assert list(workforce.in_order(partial(partial, eval), tasks, lambda _: "died")) == [1, "died", 3, 4]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["s3://registry/nothing"], "no such file"),
        (["--register", "s3://registry/nothing.csv"], "no such file"),
        (["a.txt", "--out", "s3://nowhere/results.csv"], "no such bucket"),
        (["a.txt", "--cluster", "nonsense://x"], "Cannot reach a Dask scheduler"),
    ],
)
def test_what_cannot_be_reached_is_named(s3, run, northgate_file, arguments, cause):
    done = run("screen", northgate_file, *arguments)
    assert done.returncode
    assert cause in done.stderr
