"""Parses and checks the words of an itercomp_tune_program() call."""

import difflib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from itercomp.core.errors import UserError
from itercomp.request.options.keywords import KEYWORDS, group
from itercomp.request.options.merged import merge
from itercomp.request.options.node import OptionNode
from itercomp.request.options.runs import list_items, read_runs
from itercomp.request.program import ProgramCall

_AS_FOR_A_KERNEL = ("FP", "ISA", "THREADS", "TIME_LIMIT", "SEED")
_ONE_VALUE = ("WORKING_DIRECTORY", "MIN_SHARE", *_AS_FOR_A_KERNEL)
_MANY_VALUES = ("RUN", "OUTPUT_FILES", "EXCLUDE")
PROGRAM_KEYWORDS = (*_MANY_VALUES, *_ONE_VALUE, "REQUIRED")
_LIKE_A_KEYWORD = re.compile(r"[A-Z_]{2,}")


def with_keywords(call: ProgramCall, directory: Path, has_time_limit: bool) -> ProgramCall:
    """Fills in what `call.words` say. `has_time_limit`: the user has set ITERCOMP_TIME_LIMIT."""
    groups = group(call.words, call.location, PROGRAM_KEYWORDS, _MANY_VALUES, _takes)
    return with_values(call, groups, directory, has_time_limit)


def with_values(
    call: ProgramCall,
    groups: Mapping[str, Sequence[str]],
    directory: Path,
    has_time_limit: bool,
    prefix: str = "",
) -> ProgramCall:
    """`groups` has the values of each keyword, which the user spells with `prefix`."""
    nodes = {}
    for keyword, values in groups.items():
        if keyword != "REQUIRED" and not values:
            raise UserError(f"{keyword} has no value", "give it one, or remove it", call.location)
        if keyword in _ONE_VALUE:
            nodes[keyword] = OptionNode(prefix + keyword, values[0], call.location, directory)
    options = merge({key.lower(): nodes[key] for key in _AS_FOR_A_KERNEL if key in nodes}, None)
    runs = read_runs(groups, directory, call.location, prefix)
    folder = runs.working_directory
    # A build that only takes winners needs none of the program's data.
    if folder and call.settings.mode in ("auto", "retune") and not folder.is_dir():
        remedy = f"name a folder that exists before the build; it may be relative to {directory}"
        raise nodes["WORKING_DIRECTORY"].error(f"there is no folder {folder}", remedy)
    usual_limit = call.settings.time_limit if has_time_limit else call.time_limit
    return replace(
        call,
        runs=runs,
        exclude=list_items(groups.get("EXCLUDE", ())),
        min_share=_share(nodes["MIN_SHARE"]) if "MIN_SHARE" in nodes else call.min_share,
        has_min_share="MIN_SHARE" in nodes,
        spec=options.spec,
        time_limit=options.time_limit or usual_limit,
        required="REQUIRED" in groups or call.settings.required,
    )


def _share(node: OptionNode) -> float:
    with suppress(UserError):
        percent = replace(node, value=node.text().removesuffix("%")).number()
        if 0 <= percent <= 100:
            return percent / 100
    raise node.expected("a percentage from 0 to 100", "3")


def _takes(keyword: str, values: Sequence[str], word: str) -> bool:
    if keyword not in _MANY_VALUES:
        return keyword in _ONE_VALUE and not values
    if not values or not _LIKE_A_KEYWORD.fullmatch(word):
        return True
    if word in KEYWORDS or difflib.get_close_matches(word, PROGRAM_KEYWORDS, cutoff=0.75):
        return False
    # A function may be called FFT, and the runs SMALL and LARGE.
    return keyword == "EXCLUDE" or bool(_LIKE_A_KEYWORD.fullmatch(values[0]))
