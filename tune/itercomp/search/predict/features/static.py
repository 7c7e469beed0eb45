"""Counts of instructions in the code that the compiler makes at -O0. Nothing is run."""

import os
import re
from math import log10

from itercomp.job.job import Job
from itercomp.measure.compiling import measuring_flags
from itercomp.toolchain.children import ask

# By mnemonic, for x86, Arm and RISC-V.
_KINDS = {
    "branches": r"j[a-z]+|b(\.?(eq|ne|[lg][te]u?|hi|ls|cs|cc|mi|pl))?(\.[nw])?|[ct]bn?z",
    "calls": r"callq?|blx?|blr",
    "multiplications": r".*(mul|madd|msub|mla).*",
    "divisions": r".*(div|sqrt|rem).*",
    "shifts": r"s[ah][lr].*|[la]s[lr].*|s[lr][la]i?w?",
    "conversions": r".*cvt.*|mov[sz][bwl][wlq]|[su]xt[bhw]|cltq",
    "comparisons": r".*(cmp|comis).*|test.?|tst",
    "floating_point": r".*[sp][sd]|f.*|v.*\.f(32|64).*",
}


def static_features(job: Job) -> dict[str, float] | None:
    """Of its whole file. None where that does not compile."""
    command = job.command
    flags = (*measuring_flags(command.flags), "-O0", "-S", "-o", "-", str(command.source))
    done = ask((*command.compiler, *flags), command.directory)
    instructions = re.findall(r"^\s+([a-z][\w.]*)(.*)", os.fsdecode(done.stdout), re.MULTILINE)
    if done.returncode or not instructions:
        return None
    counts = {
        kind: sum(bool(re.fullmatch(pattern, mnemonic)) for mnemonic, _ in instructions)
        for kind, pattern in _KINDS.items()
    }
    counts["memory_accesses"] = sum("(" in rest or "[" in rest for _, rest in instructions)
    return {kind: count / len(instructions) for kind, count in counts.items()} | {
        "log_instructions": log10(len(instructions))
    }
