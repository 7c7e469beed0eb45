"""Functions' names as their users know them."""

import re
from collections.abc import Collection
from contextlib import suppress

from itercomp.toolchain.children import ask

_OPERATOR = re.compile(
    r"(?<!\w)operator(\s*(\(\)|\[\]|<=>|->\*?|<<(?![\w:(])=?|<<(?=<)|>>=?|&&|\|\||\+\+|--"
    r"|[-+*/%^&|~!=<>]=?|,)| [^<(]+)"
)
_BRACKETED = re.compile(r"<[^<>()]*>|\([^<>()]*\)|\[abi:\w+\]")


def without_template_arguments(name: str) -> str:
    """`dot<float, 4>` -> `dot`, and `operator< <int>` -> `operator<`"""
    operator = _OPERATOR.match(name)
    return operator[0].strip() if operator else name.partition("<")[0]


def plain_names(symbols: Collection[str]) -> dict[str, str]:
    """`_ZN2ns3dotIfEEvi.isra.0` -> `ns::dot`"""
    names = {symbol: re.sub(r"(?<=.)[.@].*", "", symbol) for symbol in symbols}
    if mangled := [symbol for symbol in names if symbol.startswith("_Z")]:
        with suppress(OSError):
            text = "".join(f"{names[symbol]}\n" for symbol in mangled).encode("latin-1")
            lines = ask(["c++filt"], text=text).stdout.decode(errors="replace").splitlines()
            names |= zip(mangled, map(_plain, lines), strict=False)
    return names


def _plain(declaration: str) -> str:
    text = declaration.replace("(anonymous namespace)::", "")
    operators = [found[0].strip() for found in _OPERATOR.finditer(text)]
    text = _OPERATOR.sub("\0", text).replace("->", "")
    while (shorter := _BRACKETED.sub(lambda found: "\1" * (found[0][0] == "("), text)) != text:
        text = shorter
    # What follows the first parameters is a qualifier, or a lambda within that function.
    name = (text.replace("decltype \1", "").partition("\1")[0].split() or [declaration])[-1]
    name = name.partition("::{")[0]
    return name.replace("\0", operators[0]) if operators else name
