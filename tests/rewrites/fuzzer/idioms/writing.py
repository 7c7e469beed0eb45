"""What the writers of kernels share."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random


class Dice(Random):
    def pick(self, *options):
        return self.choice(options)

    def chance(self, share: float) -> bool:
        return self.random() < share

    def maybe(self, share: float, text: str) -> str:
        return text if self.chance(share) else ""


@dataclass(frozen=True)
class Sample:
    """A kernel, and what it needs of a `Setup`."""

    text: str
    standard: str = ""
    usual: dict[str, int] = field(default_factory=dict)
    compiler: str = ""
    flags: tuple[str, ...] = ()


def loop(name: str, end: object, *body: str, first: object = 0) -> str:
    return block(f"for (int {name} = {first}; {name} < {end}; {name}++)", *body)


def block(head: str, *body: str) -> str:
    return "\n".join([f"{head} {{", *filter(None, body), "}"])


def function(parameters: str, *body: str, name: str = "kernel") -> str:
    return block(f"void {name}(int n, int m, int ld{parameters and ', '}{parameters})\n", *body)


def caller(types: Sequence[str], *body: str) -> str:
    """`types` are those of a, b and c, which the driver fills and compares."""
    arrays = ", ".join(f"{kind} *{name}" for kind, name in zip(types, "abc", strict=True))
    return f"#ifdef WITH_CALLER\nstatic {function(arrays, *body, name='caller')}\n#endif"


def with_helpers(helpers: Iterable[str], *parts: str) -> str:
    """Puts those one-line functions in front that are called. Each may call earlier ones."""
    text = "\n".join(filter(None, parts))
    for helper in reversed(list(helpers)):
        if re.search(rf"\b{re.search(r'([a-z_0-9]+)[(]', helper)[1]}\(", text):
            text = f"{helper}\n{text}"
    return text
