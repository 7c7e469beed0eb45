"""`itercomp tune` on a small source, as a user runs it."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from projects import warm_environment
from support import require

# Idling makes the order of the values plain, whatever the noise.
IDLING = """
void scale(int n, const float *in, float *out)
{
    for (int i = 0; i < n; i++) {
        for (volatile int idle = 0; idle < IDLE; idle++) {}
        out[i] = 2 * in[i];
    }
}
"""
DEFAULT = "#ifndef IDLE\n#define IDLE 200\n#endif\n"


@dataclass
class Tuning:
    folder: Path
    function: str = "scale"
    file: str = "kernel.c"
    output: str = ""

    def write(self, text: str, name: str = "") -> None:
        (self.folder / (name or self.file)).write_text(text)

    def run(self, options: str, flags: str = "-O2", status: int = 0, compiler: str = "gcc") -> str:
        command = [sys.executable, "-m", "itercomp", "tune", self.file, "--cache-dir=cache"]
        command += [f"--cc={require(compiler)}", f"--function={self.function}"]
        done = subprocess.run(
            [*command, *shlex.split(options), "--", *flags.split()],
            cwd=self.folder,
            env=warm_environment(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.output = done.stdout
        assert done.returncode == status, done.stdout
        assert "Traceback" not in done.stdout and "itercomp failed" not in done.stdout, done.stdout
        return done.stdout

    @property
    def result(self) -> dict:
        path = self.folder / "build/itercomp" / self.function / "result.json"
        return json.loads(path.read_text())

    @property
    def header(self) -> str:
        return (self.folder / f"build/itercomp/include/itercomp/{self.function}.h").read_text()

    @property
    def added_flags(self) -> list[str]:
        return shlex.split(self.output.rpartition(", adding ")[2])

    def outcomes(self, *names: str) -> dict:
        trials = self.result["trials"]
        return {tuple(t["parameters"][name] for name in names): t["outcome"] for t in trials}
