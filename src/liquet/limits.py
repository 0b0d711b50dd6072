"""How much one dossier may ask of the computer. Each limit is far above real use, and docs/files.md states them."""

from liquet.errors import LiquetError

MB = 2**20

FILE_BYTES = 200 * MB  # one file of a dossier, or one member of a zip
TABLE_BYTES = 2000 * MB  # a register or an outside list
SCHEDULE_BYTES = 20 * MB
UNPACKED_BYTES = 1000 * MB  # a dossier's files, attachments and zip members together
UPLOAD_BYTES = 500 * MB  # one request to the desk
XML_BYTES = 100 * MB  # one part of a Word file, or a web page
CHARACTERS = 20_000_000  # the text of one source
FILES = 2000  # in one dossier
NESTING = 10  # folders, zips and attached messages, one inside another
CELLS = 20_000_000  # one workbook
PAGES = 10_000  # one PDF or TIFF
PIXELS = 150_000_000  # one picture
SECONDS = 120  # for one file, from its last sign of progress, and without its waits for a processor
MEMORY_BYTES = 4000 * MB  # for one file


def check_size(size: int, limit: int, what: str = "it") -> None:
    if size > limit:
        raise LiquetError(f"{what} is larger than the limit of {limit // MB:,} MB")


def check_pages(count: int) -> None:
    if count > PAGES:
        raise LiquetError(f"it has more than the limit of {PAGES:,} pages")
