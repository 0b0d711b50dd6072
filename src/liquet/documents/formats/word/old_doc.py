"""An old .doc file, through LibreOffice. No Python library tells its deleted and hidden words from the rest."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from liquet import limits
from liquet.documents.draft import Draft
from liquet.documents.formats.word.docx import read_docx
from liquet.documents.zip_package import Package
from liquet.errors import LiquetError


def read_doc(data: bytes) -> Draft:
    if not (program := shutil.which("soffice") or shutil.which("libreoffice")):
        raise LiquetError("it is in the old Word format; install LibreOffice, or save it as .docx or PDF")
    with TemporaryDirectory(prefix="liquet-") as scratch:
        (old := Path(scratch, "old.doc")).write_bytes(data)
        profile = f"-env:UserInstallation={Path(scratch, 'profile').as_uri()}"  # so that no macro is trusted
        line = [program, profile, "--headless", "--infilter=MS Word 97", "--convert-to", "docx", "--outdir", scratch]
        try:
            subprocess.run([*line, old], capture_output=True, timeout=limits.SECONDS - 10, check=True)
            return read_docx(Package(old.with_suffix(".docx").read_bytes()))
        except (subprocess.SubprocessError, OSError) as error:
            raise LiquetError("LibreOffice could not open it; it may be damaged, or locked with a password") from error
