"""Writes the copies, and tells the build system what to do with them and what to watch."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from itercomp.core.files import write_if_changed
from itercomp.core.snapshot import without_dots
from itercomp.job.files import FileSettings
from itercomp.job.inputs import input_source
from itercomp.job.placement import runner_files
from itercomp.output.copy import write_copy
from itercomp.output.headers import KernelResult, selectors
from itercomp.output.instructions import BuildOrder, Response
from itercomp.output.lock_drafts import plan_lock
from itercomp.output.results import sources_path
from itercomp.output.shared_values import shared_values
from itercomp.output.swaps import swap_of
from itercomp.request.depends import real_targets
from itercomp.request.last_good import LastGood, note_good
from itercomp.request.request import Request


def respond(
    settled: Sequence[KernelResult],
    left_off: Sequence[BuildOrder],
    lost: Sequence[tuple[BuildOrder, LastGood]],
    files: FileSettings,
    request: Request,
) -> Response:
    """`lost` is what is left of the calls that an edit has broken."""
    pairs = [(each.kernel, verdict) for each in settled for verdict in each.verdicts]
    verdicts = [verdict for _, verdict in pairs]
    flags = {Path(copy): own for _, served in lost for copy, own in served.flags.items()}
    flags |= files.flags
    units = {unit.copy: unit for unit in request.units if unit.copy in flags}
    copies = {path: write_copy(unit, flags[path], verdicts) for path, unit in units.items()}
    if request.cmake:
        plan = msgspec.json.encode(plan_lock(settled, copies, request), enc_hook=str)
        write_if_changed(request.private / "lock-plan.json", plan)
    shared = shared_values(settled, flags, request)
    readers = {unit.copy: unit for unit in request.units if unit.copy in shared.keys() - units}
    copies |= {path: write_copy(unit, (), ()) for path, unit in readers.items()}
    units |= readers

    orders = [*left_off, *(order for order, _ in lost)]
    watched = dict.fromkeys(Path(path) for _, served in lost for path in served.inputs)
    for each in settled:
        call = each.kernel.call
        unit = each.verdicts[0].unit
        shown = {"source": unit.source, "copy": unit.copy if copies[unit.copy].rewritten else None}
        write_if_changed(
            sources_path(request.build, call.name), msgspec.json.encode(shown, enc_hook=str)
        )
        targets = tuple(dict.fromkeys(unit.target for unit in each.kernel.units))
        depends = real_targets(call, each.kernel.options.depends, request)
        orders.append(BuildOrder(targets, each.kernel.function, depends))
        inputs = _inputs(each, request)
        watched |= dict.fromkeys(inputs)
        own = {str(unit.copy): flags[unit.copy] for unit in each.kernel.units}
        served = LastGood(call.words, tuple(map(str, inputs)), own, each.defaults[unit.copy])
        note_good(call, None if each.kernel.required else served, request)
    calls = [each.kernel.call for each in settled]
    included = [name for order in orders for name in order.targets or request.targets.values()]
    return Response(
        include=request.include,
        targets=tuple(dict.fromkeys(included)),
        swaps=tuple(
            swap_of(
                units[path],
                copy,
                [pair for pair in pairs if pair[1].unit.copy == path],
                shared.get(path),
                request,
            )
            for path, copy in copies.items()
            if copy.rewritten or copy.flags or path in shared
        ),
        selectors=tuple(selector for each in settled for selector in selectors(each)),
        inputs=tuple(path for path in watched if path.is_file()),
        absent=tuple(path for path in watched if not path.exists()),
        orders=tuple(order for order in orders if order.depends),
        locks={call.name: call.lock for call in calls if call.lock},
        tests=tuple(call.name for call in calls if call.settings.tested),
    )


def _inputs(settled: KernelResult, request: Request) -> list[Path]:
    """An edit to one of these may change what becomes of the kernel."""
    kernel, settings = settled.kernel, settled.kernel.call.settings
    paths: list[Path] = []
    for verdict in settled.verdicts:
        # A source that the build has yet to generate must not make it configure again.
        paths += [verdict.unit.source] if verdict.unit.source.exists() else []
        paths += [*verdict.headers, *verdict.watched, *verdict.snapshot.files]
    paths += [kernel.spec_path, *input_source(kernel.options).texts.values()]
    if settings.mode not in ("portable", "locked"):
        paths += runner_files(settings.runner, request.source)
    return [path for path in dict.fromkeys(map(without_dots, paths)) if not request.is_ours(path)]
