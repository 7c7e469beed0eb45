"""The loop orders, tiles and vectors that the cost model favours for one statement's loops."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from math import inf

from itercomp.compiler.analysis.band_shape import BandShape
from itercomp.compiler.choices.bands import NO_VECTOR, BandChoices, Choice
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.codegen.lanes import can_vectorise, vectors_are_exact
from itercomp.compiler.codegen.vectors.grouped_sums import pairing_lanes
from itercomp.compiler.codegen.vectors.math_calls import takes_vectors
from itercomp.compiler.codegen.vectors.shuffles import has_quick_shuffles
from itercomp.compiler.ir.dot_products import runs_of
from itercomp.compiler.ir.expressions import Call
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.plan import Plan
from itercomp.compiler.model.cost import CostModel
from itercomp.compiler.model.instruction_counts import goes_by_lanes
from itercomp.compiler.model.small_core import SmallCoreModel
from itercomp.compiler.model.working_set import streams
from itercomp.core.space import Value

Cost = Callable[[Choice], float]
_KINDS = 4


def cost_model(choices: BandChoices, shape: BandShape, nest: Nest, hot: HotNests) -> CostModel:
    dialect = hot.options.helper_dialect
    operation, counters = choices.band.operation, choices.band.counters
    lanes = max(1, dialect.vector_bytes // choices.element)
    has_vectors = can_vectorise(operation) and vectors_are_exact(operation, dialect)
    # Compilers leave loops with a library call, or a store under a condition, as they are.
    is_plain = has_vectors and not any(goes_by_lanes(part, ()) for part in operation.parts)
    is_plain = is_plain and not any(step.predicate and step.writes for step in operation.steps)
    is_plain = is_plain and not runs_of(operation) and not operation.gathers
    compiler_lanes, recurrent = {}, set()
    for counter in counters:
        is_sum = any(counter not in write.names for write in operation.writes)
        if not choices.dependences.carries(counter):
            is_exact = dialect.reassociates or not any(w.type.is_float for w in operation.writes)
            if hot.options.auto_vectorises and is_plain and (is_exact or not is_sum):
                # Narrow products are multiplied and summed in pairs, in one instruction.
                in_pairs = is_sum and all(
                    r.type.size <= 2 for r in operation.reads if counter in r.names
                )
                compiler_lanes[counter] = 2 * lanes if in_pairs else lanes
        elif not is_sum:
            recurrent.add(counter)
    found = streams(operation, counters, nest)
    band = (operation, found, shape, hot.options.caches)
    loops = (compiler_lanes, frozenset(recurrent), pairing_lanes(operation, dialect))
    if dialect.vector_bytes:
        called = (part.function for part in operation.parts if isinstance(part, Call))
        return CostModel(
            *band,
            dialect.vector_registers,
            *loops,
            fuses=hot.options.fuses,
            shuffles=has_quick_shuffles(dialect),
            vector_calls=frozenset(name for name in called if takes_vectors(name, dialect)),
        )
    return SmallCoreModel(
        *band, dialect.integer_registers, *loops, dialect.float_registers, hot.work
    )


def simple_choice(choices: BandChoices, model: CostModel, is_scalar: bool = False) -> Choice:
    """For a band that takes little of the time: a good order, and little code."""
    cost = _cost(choices, model.cycles)
    vectors = choices.axes["VECTOR"].values
    seeds = product(choices.orders, vectors[:1] if is_scalar else vectors)
    return min(
        ({**choices.plain, "ORDER": order, "VECTOR": vector} for order, vector in seeds),
        key=lambda choice: cost(choice) * (1 if choice["VECTOR"] == NO_VECTOR else 1.3),
    )


def favoured_choices(
    choices: BandChoices, model: CostModel, fits: Callable[[Plan], bool], most_code: float
) -> list[Choice]:
    """The best of each kind, best first. Kinds differ in their inner loop, vectors or packing."""

    def is_short(plan: Plan) -> bool:
        return choices.code_size(plan) <= most_code

    in_core = _cost(choices, lambda plan: model.core_cycles(plan) if is_short(plan) else inf)
    whole = _cost(
        choices, lambda plan: model.cycles(plan) if fits(plan) and is_short(plan) else inf
    )
    jams, tiles = list(choices.jam_axes.values()), list(choices.tile_axes.values())
    # Small enough for any buffer, so that packing is judged on its merits.
    small = {name: _near(choices.axes[name].values, 64) for name in tiles}

    seeds: dict[tuple[Value, ...], Choice] = {}
    for (name, order), vector in product(choices.orders.items(), choices.axes["VECTOR"].values):
        along = choices.vectors.get(str(vector), order[-1] if order else "")
        for packs in ({}, {axis: 1 for axis, r in choices.packs.items() if along in r.names}):
            seed = {**choices.plain, **packs, "ORDER": name, "VECTOR": vector}
            if choices.plan(seed):
                seeds.setdefault((*order[-1:], vector, len(packs)), seed)
    blocked = sorted(
        (_best_block(choices, seed, in_core) for seed in sorted(seeds.values(), key=in_core)[:16]),
        key=in_core,
    )

    tuned = []
    for choice in blocked[: 2 * _KINDS]:
        inner = choices.orders[str(choice["ORDER"])][-1:]
        orders = [name for name, order in choices.orders.items() if order[-1:] == inner]
        moves = {"ORDER": orders, **{name: choices.axes[name].values for name in tiles + jams}}
        moves |= {name: (0, 1) for name in choices.packs if not choice[name]}
        if isinstance(model, SmallCoreModel):
            moves["UNROLL"] = choices.axes["UNROLL"].values
        starts = (
            (choice, {**choice, **small})
            if any(choice[p] for p in choices.packs) or len(tiles) < 4
            else (choice,)
        )
        best = min((_descend(start, moves, whole) for start in starts), key=whole)
        unrolled = _unrolled(choices, best)
        tuned.append(unrolled if whole(unrolled) < inf else best)
    ranked = [
        choices.canonical(choice) for choice in sorted(tuned, key=whole) if whole(choice) < inf
    ]
    distinct = list({tuple(sorted(choice.items())): choice for choice in ranked}.values())
    return distinct[:_KINDS] or [choices.plain]


def _unrolled(choices: BandChoices, choice: Choice) -> Choice:
    """In a block that fills the registers, gcc loads each operand once only if it is unrolled."""
    plan, twice = choices.plan(choice), {**choice, "UNROLL": 2}
    is_block = plan and plan.vector and plan.jams and plan.width(plan.order[-1]) == 1
    is_block = is_block and not runs_of(choices.band.operation)  # which are loops of their own
    return twice if is_block and choices.plan(twice) else choice


def _cost(choices: BandChoices, cycles: Callable[[Plan], float]) -> Cost:
    known: dict[int, float] = {}

    def cost(choice: Choice) -> float:
        if (plan := choices.plan(choice)) is None:
            return inf
        if id(plan) not in known:
            known[id(plan)] = cycles(plan)
        return known[id(plan)]

    return cost


def _near(values: Iterable[Value], wanted: int) -> Value:
    return min(values, key=lambda value: abs(int(value) - wanted))


def _best_block(choices: BandChoices, seed: Choice, cost: Cost) -> Choice:
    """Rows and vectors of a register block pay only together, so they are tried in pairs."""
    moves = {name: choices.axes[name].values for name in choices.jam_axes.values()}
    starts = [seed]
    if vector := choices.vectors.get(str(seed["VECTOR"])):
        axis = choices.jam_axes[vector]
        starts += [{**seed, axis: count} for count in moves[axis] if count in (2, 3, 4)]
    return min((_descend(start, moves, cost) for start in starts), key=cost)


def _descend(choice: Choice, moves: Mapping[str, Sequence[Value]], cost: Cost) -> Choice:
    """Takes the best change of one value, for as long as that gains anything worth having."""
    while True:
        steps = ({**choice, name: value} for name, values in moves.items() for value in values)
        best = min(steps, key=cost, default=choice)
        if not cost(best) < 0.995 * cost(choice):
            return choice
        choice = best
