import shutil

import pytest

from projects import ROOT, cmake_project
from support import require


@pytest.fixture(scope="session")
def new_firmware(tmp_path_factory):
    """Makes copies of the example, which share a cache."""
    require("arm-none-eabi-gcc")
    require("qemu-system-arm")
    cache = tmp_path_factory.mktemp("cache")

    def new(budget):
        project = cmake_project(tmp_path_factory.mktemp("firmware"))
        project.environment = {**project.environment, "ITERCOMP_CACHE_DIR": str(cache)}
        shutil.rmtree(project.source)
        shutil.copytree(ROOT / "examples/firmware", project.source)
        for kernel in ("fir_q15", "matmul_f32"):
            project.write(f"src/{kernel}.yaml", f"budget: {budget}\ntime_limit: 600\n")
        return project

    return new
