"""The Northgate schedule as a GoRules ZEN decision: one expression node, with null for an open condition."""

import json

import yaml
import zen


def typed(row, facts):
    kinds = {"number": float, "boolean": lambda cell: cell == "true", "set": lambda cell: cell.split(";")}
    return {name: kinds.get(fact.type, str)(row[name]) if row[name] else None for name, fact in facts.items()}


def as_row(result):
    names = {
        key: key.replace("_deciding", ".deciding").replace("_", "-")
        for key in result
        if key[:2] == "EX" or key == "claim"
    }
    return {name: result[key] for key, name in names.items() if result[key]}


def decision(path):
    written = yaml.safe_load(path.read_text("utf-8"))
    steps = [step for exemption in written["exemptions"] for step in _steps(exemption, written["lists"])]
    ranked = [each["id"] for each in sorted(written["exemptions"], key=lambda each: (each["burden"], each["id"]))]
    steps.append(("claim", _first((f'$.{_key(each)} == "QUALIFIES"', each) for each in ranked)))
    expressions = [{"id": key, "key": key, "value": value} for key, value in steps]
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "rules", "name": "rules", "type": "expressionNode", "content": {"expressions": expressions}},
        {"id": "out", "name": "out", "type": "outputNode"},
    ]
    edges = [{"id": one, "sourceId": one, "targetId": other} for one, other in (("in", "rules"), ("rules", "out"))]
    return zen.ZenEngine().create_decision(json.dumps({"nodes": nodes, "edges": edges}))


def _steps(exemption, lists):
    name, ids = _key(exemption["id"]), [each["id"] for each in exemption["conditions"]]
    for each in exemption["conditions"]:
        yield f"{each['id']}_{name}", f"{each['fact']} == null ? null : {_test(each, lists)}"
    groups = [
        [each] if isinstance(each, str) else each["any"] for each in exemption.get("requires", {"all": ids})["all"]
    ]
    for at, group in enumerate(groups):
        yield f"g{at}_{name}", _kleene([f"$.{each}_{name}" for each in group], "true", "false")
    yield f"all_{name}", _kleene([f"$.g{at}_{name}" for at in range(len(groups))], "false", "true")
    whole = f"$.all_{name}"
    yield name, f'{whole} == null ? "INSUFFICIENT_INFORMATION" : ({whole} ? "QUALIFIES" : "FAILS")'
    causes = (
        (f"$.g{at}_{name} == {whole} and $.{each}_{name} == {whole}", f"{exemption['id']}.{each}")
        for at, group in enumerate(groups)
        for each in group
    )
    yield f"{name}_deciding", f"{whole} == true ? null : ({_first(causes)})"


def _test(condition, lists):
    fact = condition["fact"]
    match condition:
        case {"is": value} | {"is_not": value}:
            return f"{fact} {'==' if 'is' in condition else '!='} {json.dumps(value)}"
        case {"one_of": values}:
            return f"{fact} in {json.dumps(values)}"
        case {"at_most": limit}:
            return f"{fact} <= {limit}"
        case {"present": True}:
            return f'{fact} != "none"'
        case {"includes_none": name}:
            return f"none({fact}, # in {json.dumps(list(lists[name]['members']))})"
    raise ValueError(condition)


def _kleene(parts, decisive, otherwise):
    if len(parts) == 1:
        return parts[0]
    decided, is_open = (" or ".join(f"{each} == {value}" for each in parts) for value in (decisive, "null"))
    return f"({decided}) ? {decisive} : (({is_open}) ? null : {otherwise})"


def _first(choices):
    chosen = "null"
    for test, value in reversed(list(choices)):
        chosen = f'({test}) ? "{value}" : ({chosen})'
    return chosen


def _key(exemption):
    return exemption.replace("-", "_")
