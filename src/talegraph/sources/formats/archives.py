"""The zip archives that EPUB, DOCX, ODT and XLSX files are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from lzma import LZMAError

from talegraph.sources.files import LARGEST_TEXT, check_size
from talegraph.sources.items import Refusal

LARGEST_ARCHIVE = 1_000_000_000  # bytes, unpacked, with the pictures
MEDIA = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".emf", ".tif", ".tiff", ".mp3", ".mp4", ".otf", ".ttf")
OLE_HEADER = b"\xd0\xcf\x11\xe0"
DAMAGE = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, NotImplementedError, OSError, ValueError)


@contextmanager
def open_archive(data: bytes, kind: str, is_one_document: bool = True) -> Iterator[zipfile.ZipFile]:
    """The sizes that an archive states can be trusted, since zipfile never unpacks more than those."""
    if data.startswith(OLE_HEADER):
        raise Refusal(f"it is protected by a password, or is in an old format; save it as {kind} without one")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if any(member.flag_bits & 1 for member in members):
                raise Refusal("it is protected by a password")
            texts = [member for member in members if not member.filename.lower().endswith(MEDIA)]
            if is_one_document:
                check_size(sum(member.file_size for member in texts), LARGEST_TEXT)
            check_size(sum(member.file_size for member in members), LARGEST_ARCHIVE)
            yield archive
    except DAMAGE as error:
        raise Refusal(f"the archive is damaged, or is not {kind} ({error})") from error
