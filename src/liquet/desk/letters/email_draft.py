"""A letter as a message that mail programs open unsent. The same letter always gives the same bytes."""

from email.message import EmailMessage
from email.policy import SMTP
from hashlib import sha256

from liquet.desk.letters.letter import Letter, as_plain
from liquet.safe_text import one_line

MARK = "X-Liquet-Reference"  # a header, which no reply repeats
MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "html": "text/html",
}


def write(letter: Letter, attached: tuple[str, bytes] | None = None) -> bytes:
    digest = sha256(repr((letter, attached)).encode()).hexdigest()
    message = EmailMessage(SMTP)
    # The library would decode an encoded word, and write out whatever line breaks it holds.
    message["X-Unsent"], message["Subject"] = "1", one_line(letter.subject).replace("=?", "= ?")
    message["Message-ID"], message[MARK] = f"<{letter.reference}.{digest[:16]}@liquet.invalid>", letter.reference
    if letter.to:
        message["To"] = letter.to
    message.set_content(as_plain(letter.text))
    if attached:
        name, data = attached
        message.add_attachment(data, *MEDIA_TYPES[name.rpartition(".")[2]].split("/"), filename=name)
        message.set_boundary(digest[:40])
    return message.as_bytes()
