"""Opens a zip that a stranger may have made."""

import io
import zipfile
import zlib

from rosters.engine.bounds import check_count
from rosters.engine.roster import RosterError

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_litter(name: str) -> bool:
    """What a file manager adds on its own."""
    return name.endswith("/") or any(part.startswith((".", "__MACOSX")) for part in name.split("/"))


def unzip(data: bytes, most_files: int, most_bytes: int) -> list[tuple[zipfile.ZipInfo, bytes]]:
    """The sizes are checked before anything is unpacked, and no file is read past the size that it states."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files = [file for file in archive.infolist() if not is_litter(file.filename)]
            check_count(len(files), most_files, "A zip can hold at most {most} files.")
            check_count(sum(file.file_size for file in files), most_bytes, "A zip can unpack to at most {most} bytes.")
            if any(file.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for file in files):
                raise NotImplementedError
            return [(file, archive.open(file).read(file.file_size + 1)) for file in files]
    except RosterError:
        raise
    except DAMAGE:
        raise RosterError("This zip cannot be opened: it is cut short, damaged, locked or packed unusually.") from None
