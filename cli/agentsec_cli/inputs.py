"""Reads the files and streams that commands are given."""

import click

from agentsec_core import InputError
from agentsec_core.limits import MAX_DOCUMENT_BYTES


def read_text(name: str) -> str:
    """The text of a file, or of standard input for `-`."""
    shown = "standard input" if name == "-" else name
    try:
        with click.open_file(name, "rb") as file:
            content: bytes = file.read(MAX_DOCUMENT_BYTES + 1)
        if len(content) > MAX_DOCUMENT_BYTES:
            raise InputError(f"{shown}: larger than {MAX_DOCUMENT_BYTES} bytes")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{shown}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{shown}: not UTF-8 text at byte {error.start}; save it as UTF-8") from None


def read_code(name: str) -> str:
    """The text of a script."""
    text = read_text(name)
    if "\r" in text and "\n" not in text:
        # To a shell this is one line, often one comment; to an editor it is many.
        raise InputError(f"{name}: its lines end in CR alone; save it with LF or CRLF")
    return text
