"""A kernel of kernels/, and arguments to call it with."""

import ctypes
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import yaml

CORPUS = Path(__file__).parent.parent / "kernels" / "corpus"
DSP = CORPUS.with_name("dsp")
NAMES = sorted(source.stem for source in CORPUS.glob("*.c"))
UNSEEN = [name for name in NAMES if not any(CORPUS.glob(f"recorded/{name}.*"))]
SHAPES = yaml.safe_load(Path(__file__).with_name("shapes.yaml").read_text())
PARAMETER = re.compile(r"\s*(?:const )?(\w+) (\*?)(?:restrict )?(\w+)(.*)")


@dataclass(frozen=True)
class Kernel:
    name: str
    sizes: dict[str, int]
    arrays: dict[str, dict[str, Any]]
    folder: Path

    @property
    def source(self) -> Path:
        return self.folder / f"{self.name}.c"

    def arguments(self) -> list[Any]:
        """ctypes scalars and numpy arrays, the same on every call."""
        random = np.random.default_rng(0)
        (parameters,) = re.findall(rf"void {self.name}\((.*?)\)", self.source.read_text(), re.S)
        arguments = []
        for parameter in parameters.split(","):
            ((c_type, star, name, brackets),) = PARAMETER.findall(parameter)
            scalar = getattr(ctypes, f"c_{c_type}", None) or getattr(ctypes, f"c_{c_type[:-2]}")
            if not (star or brackets):
                arguments.append(scalar(self.sizes.get(name, 1.25)))
                continue
            stated = SHAPES.get(self.name, {}).get(name, ["n", "n"])
            extents = re.findall(r"\[(.*?)\]", brackets) or stated
            shape = [eval(extent, {"__builtins__": {}}, self.sizes) for extent in extents]
            arguments.append(_filled(random, shape, np.dtype(scalar), self.arrays.get(name, {})))
        return arguments


def load(name: str, folder: Path = CORPUS, **sizes: int) -> Kernel:
    spec = yaml.safe_load((folder / f"{name}.yaml").read_text())
    return Kernel(name, spec["args"] | sizes, spec.get("arrays", {}), folder)


def _filled(
    random: np.random.Generator, shape: list[int], dtype: np.dtype, spec: dict[str, Any]
) -> np.ndarray:
    if dtype.kind != "f":
        low, high = spec.get("range", (0, 3) if dtype.kind == "u" else (-100, 100))
        return random.integers(low, high, shape, dtype, endpoint=True)
    values = random.uniform(-1, 1, shape).astype(dtype)
    if spec.get("fill") == "positive-definite":
        values = (values + values.T) / 2
    if spec.get("fill") in ("positive-definite", "diagonally-dominant"):
        np.fill_diagonal(values, shape[0])
    return values
