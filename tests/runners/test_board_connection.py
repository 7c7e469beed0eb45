"""A board's line and its flashing command fail. No variant is blamed for that."""

import os
import select
import threading
import tty
from contextlib import contextmanager

import pytest
from board_rig import SIZES, board_job, describe_board, flashings, measuring, scripted_board

from itercomp.core.errors import CannotTune
from itercomp.core.outcome import Crashed, Timed
from itercomp.measure.candidates import Candidates
from itercomp.target import runner as retries
from itercomp.target.board import PRESETS
from tuning_rig import SLOW_SCALE, Rig, scale_variant

UART = """
#include <itercomp_board.h>
#define UART ((volatile uint32_t *)0x40004000)
void itercomp_board_write(const char *text)
{
    UART[4] = 16;
    UART[2] = 1;
    for (; *text; text++) {
        while (UART[1] & 1) {}
        UART[0] = *text;
    }
}
"""
SERIAL_QEMU = (
    "qemu-system-arm -M mps2-an386 -display none -monitor none -nic none -serial {port}"
    " -icount shift=7,sleep=off -kernel {{elf}}"
)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(retries, "PAUSE", 0)


def baseline_on(folder, runner):
    with measuring(board_job(folder, SLOW_SCALE, runner=runner, args=SIZES), folder) as both:
        return both[1]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    return baseline_on(folder, describe_board(folder)).expected


@contextmanager
def cable(on_the_way):
    """Two pseudo-terminals: what is written to the first comes out of the second."""
    (near, board), (far, port) = os.openpty(), os.openpty()
    tty.setraw(board)
    unplugged = threading.Event()

    def carry():
        while not unplugged.is_set():
            if select.select([near], [], [], 0.02)[0]:
                os.write(far, on_the_way(os.read(near, 4096)))

    thread = threading.Thread(target=carry)
    thread.start()
    try:
        yield os.ttyname(board), os.ttyname(port)
    finally:
        unplugged.set()
        thread.join()
        for descriptor in near, board, far, port:
            os.close(descriptor)


def test_output_comes_through_a_serial_port_that_once_drops_a_byte(tmp_path, expected):
    carried = bytearray()

    def lossy(chunk):
        at = 150 - len(carried)
        carried.extend(chunk)
        return chunk[:at] + chunk[at + 1 :] if 0 <= at < len(chunk) else chunk

    (tmp_path / "uart.c").write_text(UART)
    sources = [str(PRESETS / "mps2_startup.c"), str(PRESETS / "mps2_timer.c"), "uart.c"]
    with cable(lossy) as (board, port):
        run = SERIAL_QEMU.format(port=board)
        runner = describe_board(tmp_path, run=run, serial={"port": port}, sources=sources)
        assert baseline_on(tmp_path, runner).expected == expected
    assert carried.count(b"itercomp-begin") == 2


@pytest.mark.parametrize(
    "mishap",
    [
        "board | sed -u 's/^time 0/time 1/'",
        "board | head -c 100 & sleep 0.3; exit 1",
        "echo 'Error: no probe found' >&2; exit 1",
    ],
    ids=["garbled", "cut off", "not flashed"],
)
@pytest.mark.long_except("garbled")
def test_a_mishap_is_retried(tmp_path, expected, mishap):
    runner = scripted_board(tmp_path, f"if [ $n -le 2 ]; then {mishap}; else board; fi")
    assert baseline_on(tmp_path, runner).expected == expected
    assert flashings(tmp_path) == 3


def test_a_debuggers_chatter_and_an_old_images_answer_are_ignored(tmp_path, expected):
    old = "printf 'itercomp-begin %016x\\ntime 1 1\\ndone\\nitercomp-over %016x\\n' 7 7"
    runner = scripted_board(
        tmp_path, f"echo 'Info: flashed'; {old} >&2; board | sed -u 's/$/\\r/' >&2"
    )
    assert baseline_on(tmp_path, runner).expected == expected


def test_a_board_that_dies_ends_the_search_and_leaves_no_outcome(tmp_path):
    runner = scripted_board(tmp_path, "[ $n -le 1 ] && board; echo 'target not halted' >&2; exit 1")
    rig, job = Rig(tmp_path), board_job(tmp_path, SLOW_SCALE, runner=runner, args=SIZES)
    with pytest.raises(CannotTune, match="target not halted") as refusal:
        rig.search(job, {"a": scale_variant(), "b": scale_variant("out[0] += 0;")})
    assert refusal.value.reason.code == "runner-failed"
    assert not rig.stored


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"run": "no-such-flasher {elf}"}, "'no-such-flasher' cannot be run"),
        ({"run": "true {elf}"}, "did not answer"),
        ({"serial": {"port": "no-such-port"}}, "cannot open the port no-such-port"),
    ],
)
def test_a_board_that_cannot_be_reached_says_why(tmp_path, changes, complaint):
    with pytest.raises(CannotTune, match=complaint) as refusal:
        baseline_on(tmp_path, describe_board(tmp_path, **changes))
    assert refusal.value.reason.remedy


def test_a_variant_that_locks_the_processor_up_is_blamed_if_the_board_is_well(tmp_path):
    lock_up = scale_variant('__asm__ volatile("cpsid f; udf 0");')
    with measuring(board_job(tmp_path, SLOW_SCALE, args=SIZES), tmp_path) as both:
        bad, good = Candidates(*both).measure([lock_up, scale_variant()])
    assert bad == Crashed("it stopped the board in 3 runs")
    assert isinstance(good, Timed)


@pytest.mark.parametrize(
    ("timer", "ticks", "words"),
    [
        ("dwt", "", "timer dwt .* does not count"),
        ({"hz": 1e6}, "return 7;", "itercomp_board_ticks.* does not count"),
        ({"hz": 1e6, "bits": 16}, "static uint32_t left; return --left;", "counts down"),
    ],
)
@pytest.mark.long_except("dwt*")
def test_a_timer_that_does_not_count_up_is_named(tmp_path, timer, ticks, words):
    reader = f"#include <stdint.h>\nuint32_t itercomp_board_ticks(void) {{ {ticks} }}\n"
    (tmp_path / "timer.c").write_text(reader if ticks else "")
    sources = [str(PRESETS / "mps2_startup.c"), "timer.c"]
    with pytest.raises(CannotTune, match=words) as refusal:
        baseline_on(tmp_path, describe_board(tmp_path, timer=timer, sources=sources))
    assert refusal.value.reason.code == "runner-failed"
