"""A checker finds what a faulty pass would leave, and the driver names that pass."""

from dataclasses import replace

import pytest
from ir_text import ARGS, nest_of, read, split

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.dump import dump
from itercomp.compiler.forms import NEST
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.checking import InvalidIr, check_finished, check_nest, check_schedule
from itercomp.compiler.ir.expressions import INT, Constant, Variable
from itercomp.compiler.ir.schedule import Loop, Pack, Promote, ScheduledNest, Tile
from itercomp.compiler.passes import CHECK_VARIABLE, Pass, dumping
from itercomp.core.errors import CannotTune

COPY = "for i: for j: a[i][j] = b[j][i];"
EIGHT, ROW = Affine(constant=8), Affine.name("i")


def with_step(operation, **changes):
    return replace(operation, steps=(replace(operation.steps[0], **changes),))


def with_target(operation, **changes):
    return with_step(operation, target=replace(operation.steps[0].target, **changes))


def loops(operation, **outer):
    return Loop("i", (Loop("j", (operation,)),), **outer)


FAULTY_OPERATIONS = {
    "lacks a bound": lambda op: replace(op, domain=op.domain[1:]),
    "names m, which nothing defines": lambda op: op.within(Affine.name("m")),
    "one counter for each loop": lambda op: replace(op, ranks=op.ranks[1:]),
    "should have 2 subscripts": lambda op: with_target(op, subscripts=(ROW,)),
    "z has no storage": lambda op: with_target(op, array="z"),
    "of another type": lambda op: with_step(op, value=Constant(1, INT)),
    "reads s before it is set": lambda op: with_step(op, predicate=Variable("s", INT)),
}
FAULTY_SCHEDULES = {
    r"in loops over \(i\)": lambda op: Loop("i", (op,)),
    r"in loops over \(i, i, j\)": lambda op: Loop("i", (loops(op),)),
    "no operation in it": lambda op: Loop("i", ()),
    "jams several": lambda op: Loop("i", (Loop("j", (op, op)),), jam=2),
    "vector loop is inside": lambda op: Loop("i", (Loop("j", (op,), lanes=4),), lanes=4),
    "has no place in": lambda op: Tile("t", EIGHT, (), (loops(op),)),
    "is not confined": lambda op: Tile("t", EIGHT, (("S0", ROW),), (loops(op),)),
    "names t, which nothing defines": lambda op: loops(op.within(ROW - Affine.name("t"))),
    "packed, and not read": lambda op: Pack(op.writes[0], op.writes[0], (loops(op),)),
    "not used": lambda op: Promote((replace(op.reads[0], array="c"),), (loops(op),)),
}


@pytest.mark.parametrize("fault", FAULTY_OPERATIONS)
def test_a_faulty_nest_is_found(fault):
    nest = nest_of(COPY)
    check_nest(nest)
    with pytest.raises(InvalidIr, match=fault):
        check_nest(replace(nest, operations=(FAULTY_OPERATIONS[fault](*nest.operations),)))


@pytest.mark.parametrize("fault", FAULTY_SCHEDULES)
def test_a_faulty_schedule_is_found(fault):
    nest = nest_of(COPY)
    check_finished(ScheduledNest(nest, (loops(*nest.operations),)))
    with pytest.raises(InvalidIr, match=fault):
        check_schedule(ScheduledNest(nest, (FAULTY_SCHEDULES[fault](*nest.operations),)))


def test_a_finished_schedule_has_nothing_left_to_choose():
    with pytest.raises(InvalidIr, match="not arranged"):
        check_finished(split(COPY))
    with pytest.raises(InvalidIr, match="have no size"):
        check_finished(split("for i: { x[i] = 1; y[i] = x[i]; }", strips=True))


def test_a_faulty_pass_is_named_under_the_tests_and_in_a_dump(monkeypatch):
    faulty, nest = Pass("forget", lambda nest: replace(nest, storage={}), NEST), nest_of(COPY)
    with pytest.raises(InvalidIr, match="after the pass 'forget': a has no storage"):
        faulty(nest)
    monkeypatch.delenv(CHECK_VARIABLE)
    assert not faulty(nest).storage
    with dumping("another"), pytest.raises(InvalidIr, match="after the pass 'forget'"):
        faulty(nest)


@pytest.mark.parametrize("name", [each.name for each in driver.PASSES])
def test_every_pass_can_be_dumped(name, tmp_path):
    _, command, _ = read("for i: y[i] = 0.375f * x[i];", tmp_path)
    assert "0.375" in dump(name, command, "f", plain_options(), ARGS)


def test_a_pass_that_is_never_reached_gets_the_refusal(tmp_path):
    _, command, _ = read("for i: y[v[i]] = 1;", tmp_path)
    assert "refused: " in dump("nests", command, "f", plain_options(), ARGS)
    with pytest.raises(CannotTune, match="the index of 'y'"):
        dump("bands", command, "f", plain_options(), ARGS)
