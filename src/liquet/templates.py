"""Every HTML page and report is rendered here, so that other people's text stays text in all of them."""

from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from liquet.safe_text import printable


class Templates:
    """Those in a package's `templates` folder. `shared` are the values that all of them may use."""

    def __init__(
        self, package: str | None, shared: Mapping[str, Any] | None = None, filters: Mapping[str, Any] | None = None
    ) -> None:
        self._environment = Environment(
            loader=PackageLoader(str(package)),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(shared or {})
        self._environment.filters.update(filters or {})

    def render(self, name: str, /, **values: Any) -> str:
        return printable(self._environment.get_template(name).render(values))

    def compile_all(self) -> None:
        for name in self._environment.list_templates():
            self._environment.get_template(name)
