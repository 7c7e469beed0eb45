"""The points that a trained predictor suggests for a kernel, best first."""

from collections.abc import Iterator
from random import Random

import numpy as np

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.extras import missing_extra
from itercomp.core.progress import Progress
from itercomp.core.sequence import PREDICTORS
from itercomp.core.space import Point, SequenceReader
from itercomp.measure.workload_mix import TimedWorkload
from itercomp.search.predict.examples import cheapest_first
from itercomp.search.predict.features.sets import SETS, features_of
from itercomp.search.predict.model import SHIPPED, Model, model_path
from itercomp.search.predict.records import Platform, named
from itercomp.search.predict.stored import read

_FEW_KERNELS = 5
_FOR_AUTO = "tournament"


def suggestions(
    workload: TimedWorkload, reader: SequenceReader, progress: Progress
) -> Iterator[Point]:
    """For the job's strategy. `auto` can do without."""
    if (strategy := workload.bench.job.spec.strategy) in PREDICTORS:
        return _ranked(strategy, workload, reader, progress)
    try:
        return _ranked(_FOR_AUTO, workload, reader, progress)
    except (CannotTune, UserError) as error:
        progress.say(f"ranking with the cost model alone, as {error}")
        return _by_cost(reader)


def _by_cost(reader: SequenceReader) -> Iterator[Point]:
    """The shipped model's sequences, in the cost model's order."""
    model = read(model_path(SHIPPED, "simulated"), Model)
    known = named(model.options, model.sequences)
    order = cheapest_first(np.array([reader.cost_of(each) for each in known]))
    return (reader.point(known[index]) for index in order)


def _ranked(
    predictor: str, workload: TimedWorkload, reader: SequenceReader, progress: Progress
) -> Iterator[Point]:
    """From the first model whose features the kernel has: the user's own before ours."""
    job = workload.bench.job
    folders = filter(None, (job.models, SHIPPED))
    for kind, path in ((kind, model_path(folder, kind)) for folder in folders for kind in SETS):
        if path.is_file() and (features := features_of(kind, workload.bench, workload.baseline)):
            model = read(path, Model)
            if model.learner == "trees" and (reason := missing_extra("learn")):
                raise CannotTune(reason)
            whose = "the shipped model" if path.parent == SHIPPED else f"the model {path}"
            progress.say(f"ranking with {whose}, by {kind} features")
            for line in _doubts(model, Platform.of(job)):
                progress.say(line)
            found = model.suggest(predictor, features, reader.cost_of, Random(job.spec.seed))
            return map(reader.point, found)
    text = "no trained model has features that this kernel has"
    raise CannotTune(Reason("no-model", text, remedy="run itercomp train, or use STRATEGY auto"))


def _doubts(model: Model, here: Platform) -> Iterator[str]:
    if len(model.kernels) < _FEW_KERNELS:
        yield f"it knows only {', '.join(model.kernels)}: train it on more kernels, or remove it"
    if here not in model.platforms:
        names = list(dict.fromkeys(map(str, model.platforms)))
        other = "this CPU" if str(here) in names else here
        yield (
            f"it was trained for {' and '.join(names)}, not for {other}:"
            " itercomp train fits one here, for ITERCOMP_MODE=retune to use"
        )
