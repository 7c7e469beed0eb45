"""A cache hit uses the compiler only to read the function and to put stored code into its file."""

import subprocess
import sys

LIGHT = ("arguments", "function", "options", "rewrites", "source")
HEAVY = {"islpy", "networkx"}


def loaded_by(*modules):
    imports = "".join(f"import itercomp.compiler.{name}; " for name in modules)
    command = [sys.executable, "-c", f"{imports}import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_what_a_cache_hit_uses_loads_neither_isl_nor_networkx():
    assert not HEAVY & loaded_by(*LIGHT)
    assert loaded_by("driver") >= HEAVY
