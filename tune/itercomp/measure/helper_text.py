"""Cuts a rewrite in two, so that its generated helpers compile without the user's file.

The user's file calls each loop nest's helper through a pointer. Another file holds the helpers of
several variants, and a function that sets the pointers for one of them.

    user's file:    extern int (*itercomp_f_0)(int n, float *a);
                    void f(int n, float *a) { if (itercomp_f_0(n, a)) {} else { for ... } }

    helpers' file:  static int v0_itercomp_f_0(int n, float *a) { ... }
                    static int v1_itercomp_f_0(int n, float *a) { ... }
                    void itercomp_select_variant(int index) { ... itercomp_f_0 = v1_itercomp_f_0; }
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from itercomp.core.variant import Rewrite

_OUR_NAME = re.compile(r"\bitercomp_[\w$]+")


@dataclass(frozen=True, slots=True)
class SplitRewrite:
    stub: Rewrite  # for the user's file; variants with equal calls have equal ones
    helpers: str
    entries: Mapping[str, str]  # the parameters of each helper that the user's file calls
    typedefs: str  # that those parameters and the calls need


def split(rewrite: Rewrite, function: str) -> SplitRewrite | None:
    """None where a call needs more of the helpers than their prototypes."""
    named = (_OUR_NAME.findall(replacement.call) for replacement in rewrite.replacements)
    entries, typedefs = {}, []
    for name in sorted({name for names in named for name in names}):
        definition = rf"\bint\s+{re.escape(name)}\(([^()]*)\)\s*\{{"
        if found := re.search(definition, rewrite.helpers):
            entries[name] = " ".join(found[1].split())
        elif typedef := _typedef(name, rewrite.helpers):
            typedefs.append(typedef)
        else:
            return None
    if not entries or not all(_own_names(function).fullmatch(name) for name in entries):
        return None
    for name in sorted(set(_OUR_NAME.findall(" ".join(entries.values())))):
        if (typedef := _typedef(name, rewrite.helpers)) is None:
            return None
        typedefs.append(typedef)
    pointers = (f"extern int (*{name})({parameters});" for name, parameters in entries.items())
    declarations = "\n".join([*dict.fromkeys(typedefs), *pointers])
    stub = Rewrite(declarations, rewrite.replacements, rewrite.least_sizes, (), rewrite.paddings)
    return SplitRewrite(stub, rewrite.helpers, entries, "\n".join(dict.fromkeys(typedefs)))


def helpers_file(members: Sequence[SplitRewrite], function: str, is_cxx: bool) -> str:
    """All `members` have the same stub."""
    entries = members[0].entries
    texts = [with_prefix(each.helpers, function, index) for index, each in enumerate(members)]
    texts += (f"__typeof__(&{prefix(0)}{name}) {name};" for name in entries)
    texts.append('extern "C" ' * is_cxx + "void itercomp_select_variant(int itercomp_index)\n{")
    texts += (
        f"    if (itercomp_index == {index}) {name} = {prefix(index)}{name};"
        for index in range(len(members))
        for name in entries
    )
    return "\n".join([*texts, "}\n"])


def prefix(index: int) -> str:
    """Of the names that belong to one variant of a file."""
    return f"v{index}_"


def with_prefix(text: str, function: str, index: int) -> str:
    return _own_names(function).sub(rf"{prefix(index)}\g<0>", text)


def _own_names(function: str) -> re.Pattern[str]:
    return re.compile(rf"\bitercomp_{re.escape(function)}_\d[\w$]*")


def _typedef(name: str, helpers: str) -> str | None:
    found = re.search(rf"^typedef [^;\n]*\b{re.escape(name)};", helpers, re.MULTILINE)
    return found[0] if found else None
