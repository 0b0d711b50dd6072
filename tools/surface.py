"""The public surface, as lines that must stay true. Running this adds new lines to the frozen list, and removes none.

What a caller must give is part of its owner's line, so a new required argument breaks that line.
"""

import inspect
import typing
from pathlib import Path

import click
from command_reference import contexts

import liquet
from liquet.archive.agents.calls import Toolbox
from liquet.archive.agents.tools import Tools
from liquet.mcp.authoring import Authoring
from liquet.mcp.screening import screen_tool
from liquet.screening.options import Options
from liquet.web.app import make_app

FROZEN = Path(__file__).parents[1] / "tests/released/surface.txt"
NAMED = {"Schedule": ("id", "title", "authority", "sha256")}  # of a class whose other attributes are private


def of_function(name, function):
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    yield f"{name} requires {', '.join(each.name for each in given if each.default is each.empty) or 'nothing'}"
    for at, each in enumerate(given, 1):
        place = "" if each.kind is each.KEYWORD_ONLY else f" (argument {at})"
        yield f"{name} {each.name}{place}" + ("" if each.default is each.empty else f" = {each.default!r}")


def of_type(name, kind, within=()):
    if typing.is_typeddict(kind):
        for key, inner in typing.get_type_hints(kind).items() if kind not in within else ():
            yield f"{name}.{key}" + " (always)" * (key in kind.__required_keys__)
            yield from of_type(f"{name}.{key}", inner, (*within, kind))
    elif typing.get_origin(kind) is typing.Literal:
        yield from (f"{name} may be {each}" for each in typing.get_args(kind))
    else:
        yield from (line for each in typing.get_args(kind) for line in of_type(name, each, within))


def python():
    for name in liquet.__all__:
        yield name
        if inspect.isfunction(value := getattr(liquet, name)):
            yield from of_function(name, value)
        yield from of_type(name, value)
        yield from (f"{name}.{each}" for each in NAMED.get(name, ()) if each in value.__dataclass_fields__)
    yield from of_function("Archive", liquet.Archive.__init__)
    for name, value in vars(liquet.Archive).items():
        if not name.startswith("_"):
            yield from of_function(f"Archive.{name}", value) if inspect.isfunction(value) else [f"Archive.{name}"]


def commands():
    for context in contexts():
        path, params = context.command_path, context.command.params
        needed = [each.opts[0] if isinstance(each, click.Option) else each.human_readable_name for each in params]
        required = (name.rstrip(".").upper() for name, each in zip(needed, params, strict=True) if each.required)
        yield f"{path} requires {' '.join(required) or 'nothing'}"
        for name, each in zip(needed, params, strict=True):
            default = each.default if isinstance(each.default, str | int | float) and each.default else None
            many = " (many)" * (each.multiple or each.nargs < 0)
            for own in [*each.opts, *each.secondary_opts] if isinstance(each, click.Option) else [name.upper()]:
                yield from (f"{path} {own}{how}" + (f" = {default}" if default else "") for how in {"", many})
            yield from (f"{path} {name} may be {one}" for one in getattr(each.type, "choices", ()))


def of_schema(name, schema, known, *, given):
    """`given` is for what a caller sends."""
    if "$ref" in schema:
        schema = known[schema["$ref"].rpartition("/")[2]] | {key: schema[key] for key in schema.keys() - {"$ref"}}
    if "type" in schema:
        yield f"{name} is {schema['type']}"
    if given and schema.get("default") is not None:
        yield f"{name} = {schema['default']!r}"
    if given and "properties" in schema:
        yield f"{name} requires {', '.join(sorted(schema.get('required', []))) or 'nothing'}"
    yield from (f"{name} may be {each!r}" for each in schema.get("enum", ()))
    inner = [(f"{name}.{key}", each) for key, each in schema.get("properties", {}).items()]
    inner += [(name, each) for each in schema.get("anyOf", ())]
    inner += [(f"{name}[]", schema["items"])] if "items" in schema else []
    yield from (line for own, each in inner for line in of_schema(own, each, known, given=given))


def routes():
    described = make_app(None).openapi()
    known, replies = described["components"]["schemas"], {}
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            name, asked = f"{method.upper()} {path}", [e for e in route.get("parameters", ()) if e["in"] != "path"]
            yield f"{name} requires {', '.join(each['name'] for each in asked if each['required']) or 'nothing'}"
            for each in asked:
                yield from of_schema(f"{name} ?{each['name']}", each["schema"], known, given=True)
            for form, body in route.get("requestBody", {}).get("content", {}).items():
                yield from of_schema(f"{name} {form.rpartition('/')[2]}", body["schema"], known, given=True)
            for status, reply in route["responses"].items():
                schema = reply.get("content", {}).get("application/json", {}).get("schema", {})
                shape = schema.get("items", schema).get("$ref", "").rpartition("/")[2]
                replies |= {shape: known[shape]} if shape else {}
                if status != "4XX":
                    yield f"{name} answers {status} {shape}{'[]' * ('items' in schema)}".strip()
    yield from (line for name, each in replies.items() for line in of_schema(name, each, known, given=False))


def tools():
    archive = liquet.Archive(Path(__file__).parents[1] / "examples/saltmere/archive")
    for each in Toolbox([*Tools(archive).all, screen_tool([], Options()), *Authoring(archive).tools]).described:
        yield from of_schema(each["name"], each["parameters"], {}, given=True)


def surface():
    parts = {"python": python, "command": commands, "api": routes, "mcp": tools}
    return {f"{kind} {line}" for kind, lines in parts.items() for line in lines()}


def frozen():
    return set(FROZEN.read_text("utf-8").splitlines())


if __name__ == "__main__":
    FROZEN.write_text("".join(f"{each}\n" for each in sorted(frozen() | surface())), "utf-8")
