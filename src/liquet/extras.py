"""Optional parts of Liquet, and what to tell someone who lacks one."""

import sys
from importlib.util import find_spec

from liquet.errors import LiquetError

_MODULES = {
    "cluster": ("distributed", "s3fs"),
    "learn": ("scipy", "sklearn"),
    "llm": ("dotenv", "httpx2"),
    "local": ("torch", "transformers"),
    "ocr": ("rapidocr",),
    "postgres": ("psycopg",),
}


def installed(extra: str) -> bool:
    """Found without the cost of importing it."""
    return all(find_spec(module) for module in _MODULES[extra])


def require(extra: str, purpose: str) -> None:
    """`purpose` starts the message. Given to this very Python, pip adds the extra to the Liquet that is there."""
    if not installed(extra):
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        raise LiquetError(f'{purpose} needs the {extra} extra. Run: {python} -m pip install "liquet[{extra}]"')
