"""Starting a schedule, from a small example or from one that ships with Liquet."""

import json
from pathlib import Path

from liquet.atomic import filling
from liquet.authoring.schema import schema
from liquet.errors import LiquetError
from liquet.schedule.load import SHIPPED, shipped_names
from liquet.schedule.problems import suggestion

_STARTER = Path(__file__).parent / "starter"
_SCHEMA = "schedule.schema.json"


def start(target: Path, shipped: str | None = None) -> list[Path]:
    """`target` is a folder, or the schedule's own file. Returns what was written, the schedule first."""
    if shipped and shipped not in shipped_names():
        raise LiquetError(f'No schedule called "{shipped}" ships with Liquet. {suggestion(shipped, shipped_names())}')
    source = SHIPPED / shipped if shipped else _STARTER
    is_file = target.suffix.lower() in (".yaml", ".yml")
    folder = target.parent if is_file else target
    renamed = {"schedule.yaml": target, "cases.yaml": folder / f"{target.stem}.cases.yaml"} if is_file else {}
    names = sorted(each.relative_to(source).as_posix() for each in source.rglob("*") if each.is_file())
    names.sort(key=lambda name: name != "schedule.yaml")
    files = {renamed.get(name, folder / name): (source / name).read_bytes() for name in names}
    schedule = next(iter(files))
    files[schedule] = f"# yaml-language-server: $schema={_SCHEMA}\n".encode() + files[schedule]
    if schedule.exists():
        raise LiquetError(f"{schedule} already exists, so nothing was written.")
    if not (folder / _SCHEMA).exists():
        files[folder / _SCHEMA] = json.dumps(schema(), indent=1).encode()
    # The schedule comes last, so that the command can be run again if it is cut short.
    with filling(folder, order=lambda name: name == schedule.name) as new:
        for path, data in files.items():
            (own := new / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            own.write_bytes(data)
    return list(files)
