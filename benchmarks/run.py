"""Runs the benchmarks, and rewrites their sections of docs/performance.md."""

import argparse
import compileall
import os
import platform
import re
import sys
import tempfile
from datetime import date
from importlib import import_module
from pathlib import Path

from measure import ROOT

NAMES = "register dossiers long_pdf large_schedule local_reader contracts desk search verify_and_audit".split()  # noqa: SIM905
PAGE = ROOT / "docs/performance.md"


def machine():
    about = path.read_text() if (path := Path("/proc/cpuinfo")).exists() else ""
    named = re.search(r"model name\s*: (.+)", about)
    processor = (
        named[1].replace("(R)", "") + " without bfloat16" * ("bf16" not in about) if named else platform.machine()
    )
    return f"{os.cpu_count()} cores of {processor}, {platform.system()}, Python {platform.python_version()}"


def section(benchmark, given):
    lines = ["| | Liquet | Peer | Target |", "|---|---|---|---|"]
    print(f"\n{benchmark.TITLE}", flush=True)
    for figure in benchmark.figures(given):
        lines.append(f"| {' | '.join(figure)} |")
        print(lines[-1], flush=True)
    parts = f"## {benchmark.TITLE}", benchmark.__doc__.strip(), "\n".join(lines), f"{machine()}; {date.today()}."
    return "\n\n".join(parts) if lines[2:] else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    parser.add_argument("--archive", type=Path, default=ROOT / "cases/archives/guidance/archive")
    parser.add_argument("--questions", type=Path, default=ROOT / "cases/archives/guidance/short.jsonl")
    parser.add_argument("--contracts", type=Path, nargs="+", default=[], metavar="CASE_SET")
    given = parser.parse_args()
    if unknown := set(given.names) - set(NAMES):
        parser.error(f"there is no benchmark called {min(unknown)}")
    compileall.compile_dir(ROOT / "src", quiet=1)  # as pip does when it installs
    sys.path.append(str(ROOT / "tests"))  # which start the servers
    for name in given.names or NAMES:
        with tempfile.TemporaryDirectory() as folder:
            given.folder, benchmark = Path(folder), import_module(name)
            os.environ |= {"LIQUET_HOME": str(given.folder / "home"), "LIQUET_CACHE": ""}
            if written := section(benchmark, given):
                sections = re.split(r"\n\n(?=## )", PAGE.read_text("utf-8").strip())
                by_title = {each.partition("\n")[0]: each for each in [*sections, written]}
                PAGE.write_text("\n\n".join(by_title.values()) + "\n", "utf-8")


if __name__ == "__main__":
    main()
