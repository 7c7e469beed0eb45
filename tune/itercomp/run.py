"""A request's whole way through the tuner.

request -> job -> lock or cache? -> search -> finals -> output

Kernels take it first, and then whole programs.
"""

from collections.abc import Callable

from itercomp.core.progress import Console
from itercomp.job.file_settings import settle_files
from itercomp.output.instructions import Response
from itercomp.output.outdated import drop_outdated
from itercomp.output.overview import show_overview
from itercomp.output.programs import begin_programs, earlier_calls, serve_programs
from itercomp.output.publish import report, write_results
from itercomp.output.response import respond
from itercomp.request.kernels import find_kernels
from itercomp.request.request import Request
from itercomp.store.cache import TuningCache
from itercomp.tuning import retune
from itercomp.tuning.cache_query import CacheQuery
from itercomp.tuning.context import TuningContext
from itercomp.tuning.decision import KernelResult, Winner
from itercomp.tuning.kernel_tuner import KernelTuner
from itercomp.tuning.programs.tuner import ProgramTuner
from itercomp.tuning.resources import RemoteSearch
from itercomp.tuning.searching import announce, search_and_store
from itercomp.tuning.shared_flags import agree_on_flags
from itercomp.tuning.time_budget import second_round


def run(
    request: Request, cache: TuningCache, console: Console, cluster: RemoteSearch | None = None
) -> Response:
    begin_programs(request)
    # Request: the function that each call means, and the flags that its file gets whoever wins.
    found = find_kernels(request, console, check=settle_files)
    files = settle_files(found.kernels)
    context = TuningContext(found, files, cache, cluster)

    def tune(tuner: KernelTuner, on_miss: Callable[[CacheQuery], Winner | None]) -> KernelResult:
        """For each compilation of a kernel: the lock, or else a job, the cache and `on_miss`."""
        for unit in tuner.result.kernel.units:
            if not tuner.decide_by_lock(unit):
                tuner.decide_by_job(unit, lambda query: query.winner() or on_miss(query))
        return tuner.result

    # A dry run tells a total time limit, or a cluster, which searches are to come.
    foreseen: list[KernelResult] = []
    for kernel in context.kernels if context.resources.are_shared else ():
        foreseen.append(tune(KernelTuner(kernel, context, foreseen, console=None), announce))

    results: list[KernelResult] = []
    try:
        # Search and finals: search/kernel_search.py takes a job to a verified winner.
        for kernel in context.kernels:
            results.append(tune(KernelTuner(kernel, context, results, console), search_and_store))
            report(results[-1], console)
            retune.note(results[-1], request, console)

        # What is left of a total time limit goes to the kernels that may gain the most.
        for at in second_round(results, context.resources.time_budget):
            tuner = KernelTuner(results[at].kernel, context, results[:at], console, "auto")
            if (again := tune(tuner, search_and_store)).has_only_winners:
                results[at] = again

        agree_on_flags(results, context)
        outdated = drop_outdated(results, found, context.readers)
    finally:
        # Output: headers and results, also after an error; then the copies, and the response.
        write_results(results, found, cache)
    if request.total_time_limit and results:
        show_overview(results, console)
    response, plan = respond(results, found, files, outdated)

    # Programs: each takes the files as the calls before it left them. See tuning/programs.
    earlier = earlier_calls(results, files, response)
    programs = ProgramTuner(found.request, cache, console, earlier, context.resources.time_budget)
    return serve_programs(programs, response, plan, console)
