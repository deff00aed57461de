"""Opens a text file whose encoding is not known."""

import io
import math
import re
from typing import Any

SAMPLE_BYTES = 1 << 16
# The encodings that charset-normalizer may choose from, and the codec that reads each. Any bytes are valid Latin-1, so
# there is always a match. It is read as cp1252, which is what Excel writes on Western Windows.
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "latin_1": "cp1252"}
# Up to the last pair of ASCII bytes at an even offset, which ends a character in both UTF-8 and UTF-16.
_WHOLE_CHARACTERS = re.compile(rb"(?:..)*[\0-\x7f]{2}", re.DOTALL)


def open_text(binary: "io.BufferedReader[Any]", newline: str | None = None) -> io.TextIOWrapper:
    """Streams UTF-8, UTF-16 with a BOM, or cp1252. The buffer of `binary` must hold `SAMPLE_BYTES`."""
    import charset_normalizer

    # Its default scoring looks for natural language, and misreads tables that have a few symbols or accents.
    # With one byte to score and no threshold, it takes the first encoding in which the whole sample is valid.
    match = charset_normalizer.from_bytes(
        _sample(binary),
        cp_isolation=list(_CODECS),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    )[0]
    return io.TextIOWrapper(binary, _CODECS[match.encoding], errors="replace", newline=newline)


def _sample(binary: "io.BufferedReader[Any]") -> bytes:
    """The start of the file. Half a character at its end would make it invalid in the file's real encoding."""
    start = binary.peek(SAMPLE_BYTES)
    if len(start) >= SAMPLE_BYTES and (whole := _WHOLE_CHARACTERS.match(start)):
        return whole[0]
    return start
