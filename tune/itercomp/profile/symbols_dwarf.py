"""Reads as little of DWARF 2 to 5 as finding a function takes.

pyelftools decodes every entry of all that a C++ file includes, and addr2line does not say where a
function is defined. This steps over an entry without decoding it, and decodes only those asked for.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Literal

from elftools.dwarf.enums import ENUM_DW_AT, ENUM_DW_FORM, ENUM_DW_TAG

from itercomp.profile.symbols_cursor import Cursor

_TAGS, _ATTRIBUTES, _FORMS = (
    {number: name.split("_", 2)[2] for name, number in names.items() if name.startswith("DW_")}
    for names in (ENUM_DW_TAG, ENUM_DW_AT, ENUM_DW_FORM)
)
_FORMS |= {0x1B: "addrx", 0x1A: "strx", 0x1F01: "udata", 0x1F02: "udata"}
_SIZES = {"flag_present": 0, "implicit_const": 0, "flag": 1, "ref_sig8": 8, "data16": 16}
_SIZES |= {f"{kind}{n}": n for kind in ("data", "ref", "ref_sup") for n in (1, 2, 4, 8)}
_SIZES |= {f"{kind}{n}": n for kind in ("strx", "addrx") for n in (1, 2, 3, 4)}
_OFFSETS = (
    "strp",
    "line_strp",
    "sec_offset",
    "ref_addr",
    "strp_sup",
    "GNU_ref_alt",
    "GNU_strp_alt",
)
_BLOCKS = {"block1": 1, "block2": 2, "block4": 4, "block": 0, "exprloc": 0}
FUNCTIONS = ("subprogram", "inlined_subroutine")
_SCOPES = (*FUNCTIONS, "namespace", "class_type", "structure_type", "union_type")

Attributes = dict[str, tuple[str, Any]]  # a name, to its form and its value as stored


class DebugInfo:
    def __init__(self, sections: Mapping[str, bytes], order: Literal["little", "big"]) -> None:
        """`sections` are named without their `.debug_`."""
        self.sections, self.order = sections, order
        self.units: list[DebugUnit] = []
        at = 0
        while at < len(sections.get("info", b"")):
            self.units.append(DebugUnit(self, at))
            at = self.units[-1].end
        self._starts = [unit.start for unit in self.units]

    def cursor(self, section: str, at: int) -> Cursor:
        return Cursor(self.sections[section], at, self.order)

    def unit_at(self, offset: int) -> "DebugUnit":
        return self.units[bisect_right(self._starts, offset) - 1]


class DebugUnit:
    """A compilation unit. An entry is named by its offset in the section."""

    def __init__(self, info: DebugInfo, start: int) -> None:
        self._info, self.start = info, start
        cursor = info.cursor("info", start)
        self.end, self._offset_size = cursor.header()
        self._version = cursor.fixed(2)
        if self._version >= 5:
            kind, self._address_size = cursor.fixed(1), cursor.fixed(1)
            self._table = cursor.fixed(self._offset_size)
            cursor.at += {2: 8 + self._offset_size, 4: 8}.get(kind, 0)  # a type's, a skeleton's
        else:
            self._table, self._address_size = cursor.fixed(self._offset_size), cursor.fixed(1)
        self.root = cursor.at
        self._sizes = _SIZES | dict.fromkeys(_OFFSETS, self._offset_size)
        self._sizes["addr"] = self._address_size
        if self._version == 2:
            self._sizes["ref_addr"] = self._address_size
        self._abbreviations: dict[int, tuple[str, bool, list[tuple[str, str, int]]]] = {}

    def entry(self, offset: int) -> tuple[str, Attributes]:
        """Its tag and its attributes."""
        cursor = self._info.cursor("info", offset)
        tag, _, fields = self._abbreviation(cursor.variable())
        return tag, {
            name: (form, constant if form == "implicit_const" else self._read(cursor, form))
            for name, form, constant in fields
        }

    def value(self, attributes: Attributes, name: str) -> Any:
        """A text, an address, a number or the offset of an entry; None if there is none."""
        return self._meaning(*attributes[name]) if name in attributes else None

    def ranges(self, attributes: Attributes) -> list[tuple[int, int]]:
        """Of the code. A linker leaves what it has dropped at address 0 or 1."""
        found = []
        if "ranges" in attributes:
            found = [(low, high) for low, high, _ in self._list("rng", *attributes["ranges"])]
        elif "low_pc" in attributes and "high_pc" in attributes:
            low, high = self.value(attributes, "low_pc"), self.value(attributes, "high_pc")
            found = [(low, high if attributes["high_pc"][0].startswith("addr") else low + high)]
        return [(low, high) for low, high in found if low > 1]

    def location(self, attributes: Attributes, address: int) -> bytes:
        """The expression that says where a variable is there; empty if it is nowhere."""
        form, stored = attributes.get("location", ("", b""))
        if isinstance(stored, bytes):
            return stored
        places = self._list("loc", form, stored)
        return next((at for low, high, at in places if low == address or low < address < high), b"")

    def parameters(self, function: int) -> Iterator[tuple[int, Attributes]]:
        """They come among its first children, before any that has children of its own."""
        cursor = self._info.cursor("info", function)
        _, goes_on, fields = self._abbreviation(cursor.variable())
        while goes_on:
            for _, form, _ in fields:
                self._read(cursor, form)
            offset = cursor.at
            if not (code := cursor.variable()):
                return
            tag, has_children, fields = self._abbreviation(code)
            goes_on = not has_children
            if tag == "formal_parameter":
                yield offset, self.entry(offset)[1]

    @cached_property
    def top(self) -> Attributes:
        return self.entry(self.root)[1]

    @cached_property
    def outline(self) -> tuple[dict[int, int], list[int], dict[int, list[int]]]:
        """What encloses each scope; the functions with code; and what is inlined in each."""
        parents: dict[int, int] = {}
        functions: list[int] = []
        inlined: dict[int, list[int]] = {}
        plans: dict[int, tuple[str, bool, bool, list[int | str]]] = {}
        cursor, scopes = self._info.cursor("info", self.root), [0]
        data, at, end = cursor.data, self.root, self.end
        while at < end and scopes:
            offset, code = at, data[at]
            at += 1
            if code > 127:
                code, at = code & 127 | data[at] << 7, at + 1
            if not code:
                scopes.pop()
                continue
            if code not in plans:
                plans[code] = self._plan(code)
            scope, has_children, has_code, steps = plans[code]
            for step in steps:
                if isinstance(step, int):
                    at += step
                else:
                    cursor.at = at
                    self._read(cursor, step)
                    at = cursor.at
            if scope:
                parents[offset] = scopes[-1]
                if has_code and scope == "subprogram":
                    functions.append(offset)
                elif has_code:
                    inlined.setdefault(scopes[-1], []).append(offset)
            if has_children:
                scopes.append(offset if scope else scopes[-1])
        return parents, functions, inlined

    @cached_property
    def files(self) -> list[tuple[str, str]]:
        """Each one's folder and name, by the numbers that entries use."""
        cursor = self._info.cursor("line", self.value(self.top, "stmt_list"))
        _, offset_size = cursor.header()
        version = cursor.fixed(2)
        cursor.at += 2 * (version >= 5) + offset_size + (version >= 4) + 4
        cursor.at += cursor.data[cursor.at]  # the lengths of the opcodes
        if version >= 5:
            folders = [row[1] for row in self._rows(cursor)]
            folders[0] = ""  # the unit's own
            return [(folders[row.get(2, 0)], row[1]) for row in self._rows(cursor)]
        folders, files = ["", *iter(cursor.text, "")], [("", "")]
        for name in iter(cursor.text, ""):
            folder, _, _ = cursor.variable(), cursor.variable(), cursor.variable()
            files.append((folders[folder], name))
        return files

    def _rows(self, cursor: Cursor) -> list[dict[int, Any]]:
        columns = [(cursor.variable(), _FORMS[cursor.variable()]) for _ in range(cursor.fixed(1))]
        return [
            {column: self._meaning(form, self._read(cursor, form)) for column, form in columns}
            for _ in range(cursor.variable())
        ]

    def _abbreviation(self, wanted: int) -> tuple[str, bool, list[tuple[str, str, int]]]:
        while wanted not in self._abbreviations:
            cursor = self._info.cursor("abbrev", self._table)
            code, tag, has_children = cursor.variable(), cursor.variable(), cursor.fixed(1)
            fields = []
            while (pair := (cursor.variable(), cursor.variable())) != (0, 0):
                form = _FORMS[pair[1]]
                constant = cursor.signed() if form == "implicit_const" else 0
                fields.append((_ATTRIBUTES.get(pair[0], ""), form, constant))
            self._abbreviations[code] = _TAGS.get(tag, ""), bool(has_children), fields
            self._table = cursor.at
        return self._abbreviations[wanted]

    def _plan(self, code: int) -> tuple[str, bool, bool, list[int | str]]:
        """The steps over an entry are counts of bytes, and forms whose size varies."""
        tag, has_children, fields = self._abbreviation(code)
        steps: list[int | str] = []
        for _, form, _ in fields:
            if form in self._sizes and steps and isinstance(steps[-1], int):
                steps[-1] += self._sizes[form]
            else:
                steps.append(self._sizes.get(form, form))
        has_code = tag in FUNCTIONS and any(name in ("low_pc", "ranges") for name, _, _ in fields)
        return tag if tag in _SCOPES else "", has_children, has_code, steps

    def _read(self, cursor: Cursor, form: str) -> Any:
        if form in self._sizes:
            return cursor.fixed(self._sizes[form])
        if form == "string":
            return cursor.text()
        if form == "indirect":
            return self._read(cursor, _FORMS[cursor.variable()])
        if form in _BLOCKS:
            length = cursor.fixed(_BLOCKS[form]) if _BLOCKS[form] else cursor.variable()
            cursor.at += length
            return cursor.data[cursor.at - length : cursor.at]
        return cursor.signed() if form == "sdata" else cursor.variable()

    def _meaning(self, form: str, stored: Any) -> Any:
        if form.startswith("strx"):
            form, stored = "strp", self._indexed("str_offsets", stored, self._offset_size)
        if form in ("strp", "line_strp"):
            return self._info.cursor(form[:-1], stored).text()
        if form.startswith("addrx"):
            return self._address(stored)
        if form in ("ref1", "ref2", "ref4", "ref8", "ref_udata"):
            return self.start + stored
        # These lie in another file.
        return None if form.endswith("_alt") or "_sup" in form or form == "ref_sig8" else stored

    def _base(self, section: str) -> int:
        return int(self.top[f"{section}_base"][1])

    def _indexed(self, section: str, index: int, size: int) -> int:
        return self._info.cursor(section, self._base(section) + index * size).fixed(size)

    def _address(self, index: int) -> int:
        return self._indexed("addr", index, self._address_size)

    def _list(self, kind: str, form: str, at: int) -> Iterator[tuple[int, int, bytes]]:
        """The ranges of a list of ranges ("rng"), or those of locations ("loc") with each one's."""
        if self._version < 5:
            yield from self._old_list(kind, at)
            return
        section = f"{kind}lists"
        if form.endswith("listx"):
            at = self._indexed(section, at, self._offset_size) + self._base(section)
        cursor, size = self._info.cursor(section, at), self._address_size
        base = self.value(self.top, "low_pc") or 0
        while code := cursor.fixed(1):
            code -= kind == "loc" and code > 5  # locations have one more kind of item
            if code == 4:
                low, high = base + cursor.variable(), base + cursor.variable()
            else:
                low = self._address(cursor.variable()) if code < 4 else cursor.fixed(size)
                if code in (1, 5):
                    base = low
                    continue
                if code in (3, 7):
                    high = low + cursor.variable()
                else:
                    high = self._address(cursor.variable()) if code == 2 else cursor.fixed(size)
            yield low, high, self._read(cursor, "exprloc") if kind == "loc" else b""

    def _old_list(self, kind: str, at: int) -> Iterator[tuple[int, int, bytes]]:
        cursor = self._info.cursor("loc" if kind == "loc" else "ranges", at)
        base, size = self.value(self.top, "low_pc") or 0, self._address_size
        while (pair := (cursor.fixed(size), cursor.fixed(size))) != (0, 0):
            if pair[0] == (1 << 8 * size) - 1:
                base = pair[1]
            else:
                place = self._read(cursor, "block2") if kind == "loc" else b""
                yield base + pair[0], base + pair[1], place
