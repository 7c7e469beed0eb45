"""Writes the copies, and tells the build system what to do with them and what to watch."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from itercomp.core.files import write_if_changed
from itercomp.core.snapshot import without_dots
from itercomp.job.file_settings import FileSettings
from itercomp.job.inputs import input_source
from itercomp.job.target_machine import runner_files
from itercomp.lock.plan import LockPlan
from itercomp.output.copy import write_copy
from itercomp.output.headers import selectors
from itercomp.output.instructions import BuildOrder, Response
from itercomp.output.lock_drafts import plan_lock
from itercomp.output.results import sources_path
from itercomp.output.shared_values import shared_values
from itercomp.output.swaps import swap_of
from itercomp.request.depends import real_targets
from itercomp.request.kernels import FoundKernels
from itercomp.request.last_good import LastGood, note_good
from itercomp.request.request import Request
from itercomp.tuning.decision import KernelResult


def respond(
    results: Sequence[KernelResult], found: FoundKernels, files: FileSettings, outdated: bool
) -> tuple[Response, LockPlan | None]:
    request = found.request
    broken = [each.last_good for each in found.untuned if each.last_good]
    pairs = [(each.kernel, decision) for each in results for decision in each.decisions]
    decisions = [decision for _, decision in pairs]
    flags = {Path(copy): own for good in broken for copy, own in good.flags.items()}
    flags |= files.flags
    units = {unit.copy: unit for unit in request.units if unit.copy in flags}
    copies = {path: write_copy(unit, flags[path], decisions) for path, unit in units.items()}
    plan = plan_lock(results, copies, request) if request.cmake else None
    shared = shared_values(results, flags, request)
    readers = {unit.copy: unit for unit in request.units if unit.copy in shared.keys() - units}
    copies |= {path: write_copy(unit, (), ()) for path, unit in readers.items()}
    units |= readers

    orders = [BuildOrder(each.targets, each.function, each.depends) for each in found.untuned]
    watched = dict.fromkeys(Path(path) for good in broken for path in good.inputs)
    for each in results:
        call = each.kernel.call
        unit = each.decisions[0].unit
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
        good = LastGood(call.words, tuple(map(str, inputs)), own, each.defaults[unit.copy])
        note_good(call, None if each.kernel.required else good, request)
    calls = [each.kernel.call for each in results]
    included = [name for order in orders for name in order.targets or request.targets.values()]
    response = Response(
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
        selectors=tuple(selector for each in results for selector in selectors(each)),
        inputs=tuple(path for path in watched if path.is_file()),
        absent=tuple(path for path in watched if not path.exists()),
        orders=tuple(order for order in orders if order.depends),
        locks={call.name: call.lock for call in calls if call.lock},
        tests=tuple(call.name for call in calls if call.settings.tested),
        outdated=outdated,
    )
    return response, plan


def _inputs(result: KernelResult, request: Request) -> list[Path]:
    """An edit to one of these may change what becomes of the kernel."""
    kernel, settings = result.kernel, result.kernel.call.settings
    paths: list[Path] = []
    for decision in result.decisions:
        # A source that the build has yet to generate must not make it configure again.
        paths += [decision.unit.source] if decision.unit.source.exists() else []
        paths += [*decision.headers, *decision.watched, *decision.snapshot.files]
    paths += [kernel.spec_path, *input_source(kernel.options).texts.values()]
    if settings.mode not in ("portable", "locked"):
        paths += runner_files(settings.runner, request.source)
    return [path for path in dict.fromkeys(map(without_dots, paths)) if not request.is_ours(path)]
