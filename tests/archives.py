"""Small archives for tests."""

import yaml

TEXTS = {
    "guides/storage": "Solvents must be kept in a ventilated cabinet.\n\nNo more than 50 litres may stand in one room.",
    "guides/transport": "Drums travel upright and strapped.\n\nA driver carries the consignment note at all times.",
    "rules/fees": "The annual fee is 120 pounds.\n\nCharities pay half, if they apply before the first of March.",
}


def write(root, name, body, **keys):
    path = root / f"{name}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    keys = {key.replace("x_liquet_", "x-liquet-"): value for key, value in keys.items()}
    head = yaml.safe_dump({"type": "Guide", "title": path.stem.capitalize()} | keys, allow_unicode=True)
    path.write_text(f"---\n{head}---\n\n{body}\n")
    return path


def contents_of(root):
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def delivered(payload):
    return [each["document"] for each in payload["excerpts"]]
