"""The types through which generated code reaches the user's memory."""

from itercomp.compiler.ir.nest import Nest, Storage


def element_type(storage: Storage, function: str) -> str:
    """Compilers look into a call that is not inlined, and trust the types that it stores."""
    if storage.source and storage.source.may_alias:
        return f"{function}_any_{storage.type.name.replace(' ', '_')}"
    return storage.type.name


def typedefs(nest: Nest, function: str) -> list[str]:
    """Those that `element_type` names."""
    types = {element_type(held, function): held.type.name for held in nest.storage.values()}
    return [
        f"typedef {plain} __attribute__((may_alias)) {name};"
        for name, plain in types.items()
        if name != plain
    ]
