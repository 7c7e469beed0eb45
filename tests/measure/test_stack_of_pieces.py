"""The pieces of a long function count towards `max_stack` only where they can be alive together."""

from types import SimpleNamespace

from itercomp.measure.stack_frames import excess

FRAMES = {"": 100, "_piece2_2": 200, "_piece1_0": 400, "_piece1_1": 300}


def test_the_largest_piece_of_each_height_counts():
    job = SimpleNamespace(
        kernel=SimpleNamespace(function="f"),
        dialect=SimpleNamespace(macros={}),
        spec=SimpleNamespace(max_stack=699),
    )
    lines = (f"f.c:1:1:itercomp_f_0_loops{name}\t{n}\tstatic\n" for name, n in FRAMES.items())
    assert "700 bytes" in excess(job, "".join(lines))
