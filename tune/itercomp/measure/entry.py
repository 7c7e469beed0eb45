"""The C that joins one kernel to the harness."""

from itercomp.core.kernel import Array, Kernel, Scalar
from itercomp.measure.inputs import RESULT, slot_names

# gcc is told that the file is the whole program, so that it skips the other functions.
VISIBLE = {"gcc": "__attribute__((used, externally_visible))", "clang": "__attribute__((used))"}


def entry_stub(kernel: Kernel, family: str) -> str:
    """Goes at the end of the kernel's own file, where its static names can be reached."""
    number = {name: index for index, name in enumerate(slot_names(kernel))}

    def value(name: str) -> str:
        slot = f"itercomp_slots[{number[name]}]"
        if name in kernel.arrays:
            return slot
        of = kernel.returns if name == RESULT else kernel.scalars[name].type
        assert of is not None
        return f"*({of.name} *){slot}"

    function = kernel.function
    call = f"itercomp_kernel({', '.join(value(p.name) for p in kernel.parameters)})"
    lines = [
        "",
        "",
        '#line 1 "<itercomp entry>"',
        # Without this, a C99 inline function has no address.
        f"extern __typeof__({function}) {function};",
        f"{VISIBLE[family]} void itercomp_locate(void **itercomp_slots) {{",
        *(
            f"    itercomp_slots[{number[variable.name]}] = (void *)&{variable.spelling};"
            for variable in global_variables(kernel)
        ),
        "}",
        f"{VISIBLE[family]} void itercomp_call(void *const *itercomp_slots) {{",
        # Volatile, so that the kernel is neither inlined nor specialised.
        f"    __typeof__({function}) *volatile itercomp_kernel = {function};",
        f"    {value(RESULT)} = {call};" if kernel.returns else f"    {call};",
        "}",
    ]
    return "\n".join(lines) + "\n"


def keeping_stub(kernel: Kernel) -> str:
    """Goes at the end of the file, and makes the compiler emit a kernel that it inlines."""
    name = kernel.function
    return (
        f"\n\nextern __typeof__({name}) {name};\n"
        f"__attribute__((used)) __typeof__({name}) *const itercomp_kept = {name};\n"
    )


def missing_definitions(kernel: Kernel, array_bytes: int) -> str:
    """A file that stands in for the other files that define the kernel's globals."""
    lines = ["typedef int itercomp_not_empty;"]
    for variable in global_variables(kernel):
        if not variable.defined_here:
            size = array_bytes if isinstance(variable, Array) and not variable.is_pointer else 64
            lines.append(f"__attribute__((aligned(64))) char {variable.spelling}[{size}];")
    return "\n".join(lines) + "\n"


def global_variables(kernel: Kernel) -> list[Scalar | Array]:
    variables: dict[str, Scalar | Array] = {**kernel.scalars, **kernel.arrays}
    used = (variables[name] for name in slot_names(kernel) if name != RESULT)
    return [variable for variable in used if variable.storage == "global"]
