"""Looks in a driver's text for signs of data files that the cache key would miss."""

import re

from itercomp.job.macro_reach import code_reached_by_driver
from itercomp.measure.bench import Bench
from itercomp.toolchain.texts import own_text, read_texts

_STARTS_PROGRAM = re.compile(r"\b(popen|system|posix_spawnp?|exec[lv]p?e?) ?\(")
_OPENS = r"\b((?:f|fre|gz)?open(?:at|64|dir)?|scandir|glob|i?fstream)(?: \w+)? ?[({]"
_SPELT_OUT = r'(?! ?"[^"*?]*" ?[,)}])'
# Names that a library may open.
_COMPUTED_NAME = re.compile(r'("[^"\s]*%\d*[dsuiz]+[^"\s]*\.\w+")')
_ABSOLUTE_NAME = re.compile(r'(?<!include )(?<!include)("/[^"\s]+\.\w+")')


def unseen_reading(bench: Bench) -> str | None:
    """The call or the name that shows it."""
    job, linker = bench.job, bench.programs.linker
    if job.inputs.folder is None or linker.file_logger.sees_children:
        return None
    texts = [read_texts(job.command, path).code for path in job.inputs.texts.values()]
    texts.append(code_reached_by_driver(job))
    texts += (own_text(job.command, source).code for source in linker.used_sources())
    patterns = [_STARTS_PROGRAM]
    if not linker.file_logger.flags:
        # The key has each file here that a string names.
        is_here = job.runner.kind in ("local", "emulator")
        patterns += re.compile(_OPENS + _SPELT_OUT * is_here), _COMPUTED_NAME
        patterns += [] if is_here else [_ABSOLUTE_NAME]
    found = (pattern.search(text) for pattern in patterns for text in texts)
    return next((each[1] for each in found if each), None)
