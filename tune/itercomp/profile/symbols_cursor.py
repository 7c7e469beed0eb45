"""Reads the numbers and texts of a section of debug information."""

import os
from typing import Literal


class Cursor:
    def __init__(self, data: bytes, at: int, order: Literal["little", "big"]) -> None:
        self.data, self.at, self._order = data, at, order

    def fixed(self, size: int) -> int:
        self.at += size
        return int.from_bytes(self.data[self.at - size : self.at], self._order)

    def variable(self) -> int:
        number = shift = 0
        while True:
            byte = self.data[self.at]
            self.at += 1
            number |= (byte & 127) << shift
            if byte < 128:
                return number
            shift += 7

    def signed(self) -> int:
        start, number = self.at, self.variable()
        return number - ((self.data[self.at - 1] >> 6) << 7 * (self.at - start))

    def text(self) -> str:
        start, self.at = self.at, self.data.index(0, self.at) + 1
        return os.fsdecode(self.data[start : self.at - 1])

    def header(self) -> tuple[int, int]:
        """Where a table ends, and the size of its offsets."""
        length, size = self.fixed(4), 4
        if length == 0xFFFFFFFF:
            length, size = self.fixed(8), 8
        return self.at + length, size
