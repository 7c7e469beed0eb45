"""The limit on a question to the compiler, some of which take isl very long to answer."""

from collections.abc import Iterator
from contextlib import contextmanager

from itercomp.compiler.calls import time_limit
from itercomp.core.errors import CannotTune, Reason
from itercomp.job.job import Job

ANALYSIS_SECONDS = 30.0  # or half of the time limit, if that is more


@contextmanager
def analysed_in_time(job: Job) -> Iterator[None]:
    seconds = job.analysis_seconds or max(ANALYSIS_SECONDS, job.effort.time_limit / 2)
    try:
        with time_limit(seconds):
            yield
    except TimeoutError:
        text = f"its loops could not be analysed in {seconds:g} s"
        remedy = "split the function, or raise TIME_LIMIT and tune with ITERCOMP_MODE=retune"
        raise CannotTune(Reason("not-analysable", text, job.kernel.location, remedy)) from None
