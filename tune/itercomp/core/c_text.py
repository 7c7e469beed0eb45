"""Quotes a user's text as a C string literal."""

import os
from pathlib import Path


def literal(text: str | Path) -> bytes:
    # Octal escapes keep quotes, newlines and trigraphs from being read as C.
    return b'"%s"' % b"".join(
        b"\\%03o" % byte if byte < 32 or byte in b'"\\?' else bytes([byte])
        for byte in os.fsencode(text)
    )


def line_directive(line: int, file: Path) -> bytes:
    return b"#line %d %s\n" % (line, literal(file))
