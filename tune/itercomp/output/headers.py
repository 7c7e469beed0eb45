"""Writes a kernel's generated header, which may differ between targets and configurations."""

from pathlib import Path

from itercomp.core.files import write_if_changed
from itercomp.core.header import header_path
from itercomp.core.params import macro_prefix
from itercomp.output.instructions import HeaderSelector
from itercomp.tuning.decision import KernelResult


def write_headers(result: KernelResult, include: Path) -> None:
    """As lock/Publish.cmake does."""
    name, texts = result.kernel.call.name, _texts(result)
    path, arms = header_path(include, name), ""
    others = {path.with_name(f"{name}@{at}.h"): text for at, text in enumerate(texts) if at}
    for at, (other, text) in enumerate(others.items(), 1):
        write_if_changed(other, text)
        arms += f'#{"elif" if arms else "if"} defined {_macro(name, at)}\n#include "{other.name}"\n'
    text = b"%s#else\n%s#endif\n" % (arms.encode(), texts[0]) if arms else texts[0]
    write_if_changed(path, text)
    for old in set(path.parent.glob(f"{name}@*.h")) - others.keys():
        old.unlink()


def selectors(result: KernelResult) -> list[HeaderSelector]:
    name, texts = result.kernel.call.name, _texts(result)
    return [
        HeaderSelector(decision.unit.target, decision.unit.config, _macro(name, at))
        for decision in result.decisions
        if (at := texts.index(result.header(decision)))
    ]


def _texts(result: KernelResult) -> list[bytes]:
    return list(dict.fromkeys(map(result.header, (result.shown, *result.decisions))))


def _macro(kernel: str, number: int) -> str:
    return f"{macro_prefix(kernel)}__AS_{number}"
