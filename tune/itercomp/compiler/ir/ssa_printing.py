"""A function in SSA form as text.

loop 0: for i.3 = i.2; i.3 < n; by 1
  s.3 = phi(s.2, s.4)
  s.4 = s.3 + a[i.3]
results
  s.5 = phi(s.3)
"""

from collections.abc import Iterable, Iterator, Sequence

from itercomp.compiler.ir.expression_text import show_expression
from itercomp.compiler.ir.expressions import Expression
from itercomp.compiler.ir.kernel import Kernel
from itercomp.compiler.ir.ssa import Assign, Declare, If, Opaque, Phi, SourceLoop, Statement


def show_function(kernel: Kernel) -> str:
    heading = f"{kernel.function}({', '.join(each.name for each in kernel.parameters)})"
    return "\n".join(_block(heading, _lines(kernel.body)))


def _block(heading: str, lines: Iterable[str]) -> Iterator[str]:
    yield heading
    yield from (f"  {line}" for line in lines)


def _listed(parts: Iterable[Expression]) -> str:
    return ", ".join(map(show_expression, parts))


def _lines(body: Sequence[Statement | Phi]) -> Iterator[str]:
    for statement in body:
        match statement:
            case Declare(target=target):
                yield f"{show_expression(target)} = undefined"
            case Assign():
                yield f"{show_expression(statement.target)} = {show_expression(statement.value)}"
            case Phi():
                yield f"{show_expression(statement.target)} = phi({_listed(statement.sources)})"
            case If():
                yield from _block(
                    f"if {show_expression(statement.condition)}", _lines(statement.then)
                )
                yield from (
                    _block("else", _lines(statement.otherwise)) if statement.otherwise else ()
                )
                yield from _lines(statement.phis)
            case SourceLoop():
                yield from _lines(statement.prologue)
                yield from _block(_heading(statement), _pass(statement))
                yield from _block("results", _lines(statement.results)) if statement.results else ()
            case Opaque():
                yield from _block(_opaque(statement), _lines((*statement.phis, *statement.body)))


def _heading(loop: SourceLoop) -> str:
    text = f"{'parallel ' * (loop.parallel is not None)}loop {loop.number}"
    text += f" of {loop.inlined_from}" if loop.inlined_from else ""
    if (passes := loop.range) is None:
        return f"{text}: {loop.obstacle}" if loop.obstacle else text
    counter, start, bound = map(show_expression, (passes.counter, passes.start, passes.bound))
    text += f": for {counter} = {start}; {bound}; by {passes.step}"
    return f"{text}; requires {_listed(passes.requires)}" if passes.requires else text


def _pass(loop: SourceLoop) -> Iterator[str]:
    yield from _lines(loop.head)
    yield from () if loop.tests_first else _lines(loop.body)
    yield from _lines(loop.before_test + loop.after_test)
    if loop.range is None:
        yield f"leave unless {show_expression(loop.condition)}"
    yield from _lines(loop.body + loop.step) if loop.tests_first else ()


def _opaque(statement: Opaque) -> str:
    facts = {
        "reads": _listed(statement.reads),
        "assigns": ", ".join(value.name for value in statement.assigns),
        "exposes": ", ".join(sorted(statement.exposes)),
    }
    told = "".join(f"; {word} {names}" for word, names in facts.items() if names)
    return f"opaque {statement.kind}: {statement.reason}{told}"
