"""Forms that can carry a file."""

import io
from contextlib import suppress
from typing import NamedTuple

from python_multipart import parse_form
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File

MULTIPART = "multipart/form-data"


class Posted(NamedTuple):
    fields: list[tuple[str, str]]
    files: list[bytes]  # those that arrived whole


def read_multipart(content_type: str, body: bytes) -> Posted:
    posted = Posted([], [])

    def on_field(field: Field) -> None:
        name, value = field.field_name or b"", field.value or b""
        posted.fields.append((name.decode(errors="replace"), value.decode(errors="replace")))

    def on_file(file: File) -> None:
        file.file_object.seek(0)
        posted.files.append(file.file_object.read())

    with suppress(FormParserError, ValueError):
        parse_form({"Content-Type": content_type.encode()}, io.BytesIO(body), on_field, on_file)
    return posted
