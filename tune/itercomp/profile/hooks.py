"""The C that hooks a function, and that lets a hook call a variant's loops.

    void f(int n, float *a)                  void f(int n, float *a)
    {                                        {
        ...                          ->          if (itercomp_sites[2].is_on) return hook(n, a);
    }                                            ...

The hook asks the runtime which of several bodies to run. A body calls rewritten loops through
pointers, so most variants need only a small file of their own and a link.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from itercomp.compiler.rewrites import Hook, static_buffers
from itercomp.core.machine import CompileCommand
from itercomp.core.variant import Rewrite
from itercomp.measure.compiling import HARNESS_FLAGS, library_flags, target_flags
from itercomp.measure.helper_text import split, with_prefix

RUNTIME = Path(__file__).with_name("hook_runtime")
LINK_FLAGS = ("-rdynamic",)  # The project's shared libraries must find the runtime too.
ENVIRONMENT = {"LD_BIND_NOW": "1"}  # A symbol that is bound late would be a write to memory.


def runtime_commands(like: CompileCommand) -> list[CompileCommand]:
    flags = (*target_flags(like.flags), *library_flags(like), *HARNESS_FLAGS, "-x", "c")
    return [replace(like, flags=flags, source=source) for source in sorted(RUNTIME.glob("*.c"))]


def hook_of(site: int, values: Sequence[str]) -> Hook:
    """`values` are C expressions, which the runtime is shown at each call."""
    listed = "".join(f"(long long)({value}), " for value in values)
    entry = f"""const long long itercomp_values[] = {{{listed}0}};
        struct itercomp_call itercomp_this_call __attribute__((__cleanup__(itercomp_leave)));
        int itercomp_choice = itercomp_enter(
            &itercomp_this_call, {site}, itercomp_values, __builtin_dwarf_cfa());"""
    declarations = (RUNTIME / "site.h").read_text(encoding="utf-8")
    is_on = f"itercomp_sites[{site}].is_on"
    return Hook(declarations, is_on, entry, "ITERCOMP_KEEP", "itercomp_add_pool")


def hooked_parts(
    rewrite: Rewrite, function: str, site: int, number: int, is_cxx: bool
) -> tuple[Rewrite, str | None]:
    """What goes into the user's file, and the text of the variant's own file, if it has one."""
    if not rewrite.replacements:
        return rewrite, None
    if (parts := split(rewrite, function)) is None:
        renamed = [
            replace(r, call=with_prefix(r.call, function, number)) for r in rewrite.replacements
        ]
        helpers = with_prefix(rewrite.helpers, function, number)
        return replace(rewrite, helpers=helpers, replacements=tuple(renamed)), None

    pointers = {
        name: f"((int (*)({parameters}))itercomp_sites[{site}].helpers[{at}])"
        for at, (name, parameters) in enumerate(parts.entries.items())
    }
    entry = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in pointers))
    calls = [
        replace(each, call=entry.sub(lambda found: pointers[found[0]], each.call))
        for each in rewrite.replacements
    ]
    stub = Rewrite(
        parts.typedefs,
        tuple(calls),
        rewrite.least_sizes,
        (),
        rewrite.paddings,
        copies=rewrite.copies,
    )
    return stub, rewrite.helpers + _registration(rewrite, [*pointers], number, is_cxx)


def _registration(rewrite: Rewrite, entries: Sequence[str], number: int, is_cxx: bool) -> str:
    linkage, pools = 'extern "C" ' * is_cxx, static_buffers(rewrite).items()
    lines = [
        f"{linkage}void itercomp_add_variant(int, void *const *);",
        f"{linkage}void itercomp_add_pool(char *, __SIZE_TYPE__);",
        *(f'extern char pool_{name}[] __asm__("{name}");' for name, _ in pools),
        "__attribute__((constructor(101))) static void itercomp_register(void)\n{",
        f"    static void *const entries[] = {{{', '.join(f'(void *){e}' for e in entries)}}};",
        f"    itercomp_add_variant({number}, entries);",
        *(f"    itercomp_add_pool(pool_{name}, {size});" for name, size in pools),
        "}",
    ]
    return "\n" + "\n".join(lines) + "\n"
