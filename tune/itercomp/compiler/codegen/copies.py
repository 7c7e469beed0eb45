"""A function's own text compiled again, and the detour that takes a call to it.

    int f(int n) {             int f(int n) {
        BODY            ->         const int itercomp_copy = (cpu && n == 32) ? 1 : 0;
    }                              if (!itercomp_copy) { BODY } else return itercomp_f_copy1(n);
                               }
                               static TARGET int itercomp_f_copy1(int n) { ASSUME(n == 32); BODY }

In C++ the copy is a lambda in the `else`, which sees `this`, private names and a template's
arguments. It comes after the body so that the body's own lambdas keep their symbols: those are
numbered, and other files may define them too.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from itercomp.compiler.codegen.c.printer import HAS_EFFECTS
from itercomp.compiler.codegen.insertions import (
    Insertion,
    SourceText,
    around_loops,
    heading,
    unexpanded,
)
from itercomp.compiler.codegen.warnings import quiet_copy, quiet_test
from itercomp.compiler.ir.kernel import Kernel
from itercomp.core.errors import CannotTune, Reason
from itercomp.core.variant import FunctionCopy, Rewrite

_REASSOCIATING = ("-fassociative-math", "-fno-signed-zeros", "-fno-trapping-math")
_LINE_DIRECTIVE = re.compile(r"^#line .*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class SideFunction:
    """It takes and returns what the user's function does."""

    prototype: str  # for C
    definition: str  # at file scope in C, and as statements in C++
    call: str


class Copier:
    def __init__(self, source: SourceText, kernel: Kernel) -> None:
        outline = kernel.outline
        if outline is None or outline.copyable is None:
            unread = Reason("cannot-copy", f"'{kernel.function}' cannot be read", kernel.location)
            raise CannotTune((outline and outline.no_copy) or unread)
        self._source, self._kernel, self._outline = source, kernel, outline
        self.form = outline.copyable
        self._bodies = 0  # that it has written

    def usable(self, copies: Sequence[FunctionCopy]) -> list[FunctionCopy]:
        """Static variables are right only where every call goes to the same copy."""
        for spelling in (name for copy in copies for name in copy.constants):
            if spelling not in self._outline.integers:
                text = f"'{spelling}' cannot be read on entry to '{self._kernel.function}'"
                raise CannotTune(Reason("cannot-copy", text, self._kernel.location))
        right = [copy for copy in copies if self._outline.takes_constants or not copy.constants]
        return right[:1] if self._outline.has_static_state else right

    def test(self, copy: FunctionCopy) -> str:
        tests = [f'__builtin_cpu_supports("{name}")' for name in copy.extensions]
        if tests and self._outline.has_static_state:
            # A call from an early constructor must take the same way as all later ones.
            tests[0] = f"(__builtin_cpu_init(), {tests[0]})"
        tests += self._outline.tests_before(copy.constants)
        tests += [_is_equal(*constant) for constant in copy.constants.items()]
        tests += [f"{_parameter(name)}::is_trivial_ != 0" for name in self.form.needs_trivial]
        return " && ".join(tests) or "1"

    def prelude(self, functions: Sequence[SideFunction]) -> str:
        """For file scope, before the user's function."""
        needs_trait = any(formal.may_be_class for formal in self.form.signature.formals)
        trait = files(__package__).joinpath("copies.h").read_text() if needs_trait else ""
        return "\n" + trait + "".join(function.prototype for function in functions)

    def function(self, name: str, rewrite: Rewrite, copy: FunctionCopy) -> SideFunction:
        """The body with the rewrite's calls, compiled as `copy` says."""
        form, self._bodies = self.form, self._bodies + 1
        assumed = "".join(
            f"if (!({_is_equal(*constant)})) __builtin_unreachable();\n"
            for constant in copy.constants.items()
        )
        body = self._source.part(form.body, self._within(rewrite, copy))
        if form.calls_itself and not copy.constants and not self._outline.uses_openmp:
            # Its own calls would all pass the same test, at the cost of a second call each.
            own = f"itercomp_{self._kernel.function}_{name}"
            hiding = self.plain(f"__typeof__({own}) *const {self._kernel.function} = {own};")
            body = f"{hiding}{{{body}}}"
        parts = [
            "\n#pragma clang fp reassociate(on)\n" * (copy.reassociate and form.is_clang),
            self.plain(f"{HAS_EFFECTS}\n" * (not form.is_clang) + assumed),
            *(f'\n#pragma pop_macro("{macro}")' for macro in form.redefined),
            *(f"\n#define {own} {self._own_name(own)}" for own in form.own_names),
            f"\n{{{body}}}",
            *(f"\n#undef {own}" for own in form.own_names),
            "\nreturn 0;" * form.is_main,
        ]
        attributes = ["__noinline__", *self._attributes(copy)]
        is_late = copy.reassociate and "__flatten__" in attributes and not form.is_clang
        if not is_late or self._outline.uses_openmp:
            return self.side_function(name, "".join(parts), attributes)
        # gcc inlines code with other floating-point rules only late, when it may have cloned the
        # callees, and a clone it does not inline. So they go into one function that has no clone.
        plain = self._attributes(FunctionCopy(copy.extensions, flatten=True))
        inner = self.side_function(f"{name}_flat", "".join(parts), [*plain, "__noclone__"])
        call = self.plain(self.returning(inner.call))
        outer = self.side_function(name, call, [*attributes, "__noclone__"])
        return replace(outer, definition=inner.definition + outer.definition)

    def side_function(self, name: str, body: str, attributes: Sequence[str]) -> SideFunction:
        signature, kernel = self.form.signature, self._kernel
        listed = ["__no_instrument_function__", *attributes]
        listed += [f"__section__({json.dumps(kernel.section)})"] if kernel.section else []
        given = f"__attribute__(({', '.join(listed)}))"
        if self.form.is_cplusplus:
            return self._lambda(f"itercomp_{name}", given, body)
        name = f"itercomp_{kernel.function}_{name}"
        head = f"static {given}\n{signature.before_name} {name}{signature.after_name}"
        call = f"{name}({', '.join(formal.name for formal in signature.formals)})"
        definition = f"{heading(kernel)}{self.plain(head)}\n{{\n{body}\n}}\n"
        return SideFunction(self.plain(head + ";") + "\n", definition, call)

    def returning(self, call: str) -> str:
        is_void = self.form.signature.result == "void"
        return f"{call}; return;" if is_void else f"return {call};"

    def detour(
        self, ways: Sequence[tuple[str, SideFunction]], others: Sequence[SideFunction] = ()
    ) -> list[Insertion]:
        """A call takes the first way whose test holds. The first insertion opens the body."""
        form, source = self.form, self._source
        choice = "".join(f"({test}) ? {n} : " for n, (test, _) in enumerate(ways, 1))
        opening = "".join(
            f'\n#pragma push_macro("{macro}")' * self._bodies for macro in form.redefined
        )
        opening += quiet_test(self.plain(f"const int itercomp_copy = {choice}0;"))
        opening += "if (!itercomp_copy) {" + source.resume(form.body.start)
        functions = [*others, *(function for _, function in ways)]
        definitions = "".join(function.definition for function in functions)
        calls = "".join(
            f"if (itercomp_copy == {n}) " * (n < len(ways)) + f"{{ {self.returning(way.call)} }}\n"
            for n, (_, way) in enumerate(ways, 1)
        )
        end = form.body.end
        if form.is_cplusplus:
            names = (f"static const auto &itercomp{own} = {own};\n" for own in form.own_names)
            detour = quiet_copy("".join(names) + definitions + self.plain(calls), form.is_clang)
            return [(form.body.start, opening), (end, f"}} else {{{detour}}}{source.resume(end)}")]
        return [
            (form.body.start, opening),
            (end, f"}} else {{{quiet_test(self.plain(calls))}}}{source.resume(end)}"),
            (end + 1, quiet_copy(definitions, form.is_clang) + source.resume(end + 1)),
        ]

    def plain(self, code: str) -> str:
        """For code of ours, on which the user's macros must not act."""
        return unexpanded(code, self._kernel.macros) + "\n"

    def _within(self, rewrite: Rewrite, copy: FunctionCopy) -> list[Insertion]:
        """The threads' function knows nothing of our constants, so it tests them again.

        #pragma omp parallel for         #pragma omp parallel for
        for (...) { BODY }         ->    for (...) { if (n == 32) { BODY } else { BODY } }
        """
        source = self._source
        insertions = list(around_loops(source, self._kernel, rewrite))
        for each in self.form.thread_bodies:
            known = [pair for pair in copy.constants.items() if pair[0] in each.integers]
            if known:
                start, end = each.span.start, each.span.end
                test = self.plain(f"if ({' && '.join(_is_equal(*pair) for pair in known)})")
                body = source.part(each.span, (i for i in insertions if start <= i[0] <= end))
                opening = f"{test}{{{body}}} else {{{source.resume(start)}"
                insertions = [(start, opening), *insertions, (end, "}")]
        return insertions

    def _lambda(self, name: str, attributes: str, body: str) -> SideFunction:
        """Scalars are passed by value, or stores could change them. The tag is in the symbol, so
        the linker never takes another file's different copy for this one.
        """
        signature = self.form.signature
        unplaced = attributes + _LINE_DIRECTIVE.sub("", body)
        digest = hashlib.sha256(unplaced.encode(errors="surrogateescape")).hexdigest()[:12]
        tag = f"{name}_{digest}"
        lines, declared, arguments = [f"struct {tag} {{}};"], [], []
        for index, formal in enumerate(signature.formals):
            own, alias = f"decltype({formal.name})", f"{name}_type{index}"
            passed = f"typename {_parameter(formal.name)}::type_" if formal.may_be_class else own
            lines.append(f"typedef {passed} {alias};")
            declared.append(f"{alias} {formal.name}")
            arguments.append(f"static_cast<{alias}>({formal.name})")
        parameters = ", ".join([*declared, tag])
        lines.append(f"auto {name} = [&]({parameters}) {attributes} -> {signature.before_name}")
        head = self.plain("\n".join(lines))
        definition = f"{heading(self._kernel)}{head}{{\n{body}\n}};\n"
        return SideFunction("", definition, f"{name}({', '.join([*arguments, f'{tag}()'])})")

    def _own_name(self, macro: str) -> str:
        return f"itercomp{macro}" if self.form.is_cplusplus else f'"{self._kernel.function}"'

    def _attributes(self, copy: FunctionCopy) -> Iterator[str]:
        targets = [*copy.extensions, *(o[2:] for o in copy.options if o.startswith("-m"))]
        options = [option for option in copy.options if not option.startswith("-m")]
        options += _REASSOCIATING if copy.reassociate else ()
        if targets:
            yield f"__target__({json.dumps(','.join(targets))})"
        if options and not self.form.is_clang:
            yield f"__optimize__({', '.join(map(json.dumps, options))})"
        if copy.flatten and self.form.can_flatten:
            yield "__flatten__"


def _parameter(name: str) -> str:
    return f"::itercomp_parameter<decltype({name})>"


def _is_equal(spelling: str, value: int) -> str:
    """The cast lets an enum be compared, and an unsigned number be given with or without sign."""
    signed = (value + 2**63) % 2**64 - 2**63
    literal = f"{signed}" if abs(signed) < 2**31 else f"(long long){signed % 2**64}ULL"
    return f"__extension__((long long)({spelling}) == {literal})"
