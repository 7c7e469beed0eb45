"""Whatever our own parsers are given, they answer or refuse, and never fail in another way."""

import json
import shlex
import zlib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from itercomp.core.errors import UserError
from itercomp.core.machine import Meter
from itercomp.core.params import expand, numeric, symbols
from itercomp.measure.report import Report, read_report
from itercomp.request.options.merged import merge
from itercomp.request.options.spec_file import read_spec
from itercomp.target.frames import read_frame
from itercomp.target.runner import Finished
from itercomp.toolchain.compile_commands import read

fuzzed = settings(max_examples=200, deadline=None, derandomize=True, database=None)


def soup(*tokens):
    return st.lists(st.sampled_from(tokens) | st.text(max_size=2), max_size=14).map("".join)


def frame(number, output, ending=0):
    text = b"itercomp-begin %016x\n%sitercomp-end %016x %016x" % (number, output, ending, 0)
    return text + b" %016x\n" % zlib.crc32(text)


@fuzzed
@given(st.data())
def test_a_damaged_frame_is_never_read_as_another(data):
    whole = frame(7, b"time 0000000000000010 0000000000000001\ndone\n")
    at, length = data.draw(st.integers(0, len(whole))), data.draw(st.integers(0, 3))
    damaged = whole[:at] + data.draw(st.binary(max_size=3)) + whole[at + length :]
    noise = data.draw(st.binary())
    assert read_frame(noise + damaged + noise, 7) in (None, read_frame(whole, 7))
    assert read_frame(noise + whole + noise, 7).output.endswith("done\n")


@fuzzed
@given(st.binary(), st.integers(0, 2**64 - 1))
def test_a_frame_may_hold_anything(output, ending):
    found = read_frame(frame(1, output.replace(b"\r", b""), ending), 1)
    assert (found.status == 0) == (ending == 0)


@fuzzed
@given(soup("time ", "output ", "stray ", "call ", "untimed ", "\n", "0 ", "1 ", "f" * 16 + " "))
def test_a_report_has_a_time_or_is_a_failure(text):
    report = read_report(Finished(text + "\ndone\n", "", 0), ["a"], 1, Meter())
    assert report.time > 0 if isinstance(report, Report) else report.detail


@fuzzed
@given(st.lists(soup("..", ":", "*", "-", "0", "1", "64", "9" * 18, "x", "e", "."), max_size=3))
def test_a_range_is_expanded_or_refused(words):
    with suppress(UserError):
        values = expand(words)
        assert len(values) > 0 or not words
        for value in values[:3]:
            assert "\n" not in str(value)
            assert isinstance(numeric(value, symbols({"P": tuple(words)})), int | float)


def read_text(reader, text):
    with TemporaryDirectory() as folder:
        (path := Path(folder, "file")).write_bytes(text.encode(errors="surrogatepass"))
        return reader(path)


_WORDS = soup("cc ", "-I", "-D", "-o ", "-include ", "@", "a.c ", '"', "'", "\\", "$", "..", "/")
_ENTRIES = st.dictionaries(
    st.sampled_from(["directory", "file", "command", "arguments", "output"]),
    _WORDS | st.lists(_WORDS | st.none(), max_size=4) | st.none(),
)


@fuzzed
@given(_ENTRIES | _WORDS)
def test_compile_commands_are_read_or_refused(entry):
    whole = {"directory": "/", "file": "a.c", **entry} if isinstance(entry, dict) else entry
    with suppress(UserError):
        ((command, _),) = read_text(read, json.dumps([whole]))
        assert command.compiler


@fuzzed
@given(soup(" ", '"', "'", ";", "#", "\\", "\n", "$", "$$"))
def test_a_definition_comes_through_compile_commands_unchanged(value):
    words = ["cc", f"-DX={value}".replace("\0", ""), "-c", "a.c"]
    entry = {"directory": "/", "file": "a.c", "arguments": words}
    assert read_text(read, json.dumps([entry]))[0][0].flags == (words[1],)
    if "$" not in value:
        entry = {"directory": "/", "file": "a.c", "command": shlex.join(words)}
        assert read_text(read, json.dumps([entry]))[0][0].flags == (words[1],)


_KEYS = "args", "arrays", "params", "assume", "workloads", "size", "range", "cache", "threads", "n"
_VALUES = st.recursive(
    soup("1", "n", "-", "/", "0", "..", "(", ")", "min", ",", "?", ":", "<<", "e9", "%"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS), inner),
    max_leaves=4,
)


@fuzzed
@given(st.dictionaries(st.sampled_from(_KEYS), _VALUES, min_size=1, max_size=2))
def test_a_spec_is_read_or_refused_with_its_line(spec):
    try:
        read_text(lambda path: merge({}, read_spec(path)), json.dumps(spec))
    except UserError as error:
        assert error.location
