"""A palette picture as a PNG, compressed in bands: the pictures of one turn differ in few, and share the rest."""

import struct
import zlib
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

BAND = 24  # rows
ZLIB_HEADER, LAST_BLOCK = b"\x78\x9c", b"\x03\x00"


def encode(picture: "Image") -> bytes:
    width, height = picture.size
    rows = picture.crop((-1, 0, width, height)).tobytes()  # the zero before each row says that it is not filtered
    step = BAND * (width + 1)
    bands = b"".join([_deflate(rows[at : at + step]) for at in range(0, len(rows), step)])
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + bytes(picture.getpalette() or ()),
        b"IDAT" + ZLIB_HEADER + bands + LAST_BLOCK + zlib.adler32(rows).to_bytes(4),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)


@lru_cache(maxsize=256)
def _deflate(band: bytes) -> bytes:
    compressor = zlib.compressobj(3, wbits=-15)  # twice as fast as the next levels, for a ninth more bytes
    return compressor.compress(band) + compressor.flush(zlib.Z_SYNC_FLUSH)
