"""Writes the copies, and tells the build system what to do with them and what to watch."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from itercomp.pipeline.copy import write_copy
from itercomp.pipeline.depends import real_targets
from itercomp.pipeline.files import Files
from itercomp.pipeline.lock.entry import Entry
from itercomp.pipeline.lock.lookup import refresh_remedy
from itercomp.pipeline.lock.plan import Settled, plan_lock
from itercomp.pipeline.outputs import sources_path, write_if_changed
from itercomp.pipeline.placement import runner_files
from itercomp.pipeline.request import Order, Replayed, Request, Response


def respond(
    settled: Sequence[Settled], left_off: Sequence[Order], files: Files, request: Request
) -> Response:
    verdicts = [verdict for each in settled for verdict in each.verdicts]
    units = {verdict.unit.copy: verdict.unit for verdict in verdicts}
    copies = {path: write_copy(unit, files.flags[path], verdicts) for path, unit in units.items()}
    if request.cmake:
        plan = msgspec.json.encode(plan_lock(settled, copies, request), enc_hook=str)
        write_if_changed(request.private / "lock-plan.json", plan)

    orders, replayed = list(left_off), []
    for each in settled:
        call = each.kernel.call
        unit = each.verdicts[0].unit
        shown = {"source": unit.source, "copy": unit.copy if copies[unit.copy].rewritten else None}
        write_if_changed(
            sources_path(request.build, call.name), msgspec.json.encode(shown, enc_hook=str)
        )
        targets = tuple(dict.fromkeys(unit.target for unit in each.kernel.units))
        depends = real_targets(call, each.kernel.options.depends, request)
        orders.append(Order(targets, each.kernel.function, depends))
        replayed += [
            Replayed(call.name, entry.folder, call.project, unit.target, unit.source, unit.copy)
            for unit, entry in ((verdict.unit, verdict.outcome) for verdict in each.verdicts)
            if isinstance(entry, Entry) and copies[unit.copy].swap
        ]
    calls = [each.kernel.call for each in settled]
    specs = [each.kernel.spec_path for each in settled]
    included = [name for order in orders for name in order.targets or request.targets.values()]
    return Response(
        include=request.include,
        targets=tuple(dict.fromkeys(included)),
        swaps=tuple(copy.swap for copy in copies.values() if copy.swap),
        inputs=tuple(
            path
            for path in dict.fromkeys(p for each in settled for p in _inputs(each, request))
            if path.is_file() and not path.resolve().is_relative_to(request.private.resolve())
        ),
        absent=tuple(path for path in specs if not path.is_file()),
        orders=tuple(order for order in orders if order.depends),
        locks={call.name: call.lock for call in calls if call.lock},
        replayed=tuple(replayed),
        tests=tuple(call.name for call in calls if call.settings.tested),
        refresh=refresh_remedy(request),
    )


def _inputs(settled: Settled, request: Request) -> list[Path]:
    kernel, settings = settled.kernel, settled.kernel.call.settings
    paths: list[Path] = []
    for verdict in settled.verdicts:
        paths += [verdict.unit.source, *verdict.headers, *verdict.watched]
    paths += [kernel.spec_path, *([kernel.options.driver] if kernel.options.driver else [])]
    if settings.mode not in ("portable", "locked"):
        paths += runner_files(settings.runner, request.source)
    return paths
