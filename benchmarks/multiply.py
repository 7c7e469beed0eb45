"""Matrix multiply against OpenBLAS, by type, form and size: `python -m benchmarks.multiply`."""

from itertools import product
from pathlib import Path
from statistics import geometric_mean
from string import Template
from tempfile import TemporaryDirectory

import click

from benchmarks.contenders import EARLIER, compiled, earlier, openblas_flags, tuned
from benchmarks.kernels import Kernel
from benchmarks.options import against_option, json_option, race_option, time_limit_option
from benchmarks.race import race
from benchmarks.report import Row, report

SOURCE = Template(Path(__file__).with_name("multiply.c.in").read_text())
LETTERS = {"float": "s", "double": "d"}
FORMS = ("NN", "TN", "NT")  # T: that operand is transposed
SHARE = "% of OpenBLAS"


@click.command()
@click.option("--type", "reals", multiple=True, type=click.Choice(LETTERS), default=list(LETTERS))
@click.option("--form", "forms", multiple=True, type=click.Choice(FORMS), default=FORMS)
@click.option("--size", "sizes", multiple=True, default=(256, 301, 512, 1024, 2048))
@time_limit_option
@against_option
@race_option(3.0)
@json_option
def main(
    reals: tuple[str, ...],
    forms: tuple[str, ...],
    sizes: tuple[int, ...],
    time_limit: float | None,
    against: str | None,
    race_seconds: float,
    as_json: bool,
) -> None:
    """Each tuning starts with no cache. OpenBLAS gives the right answers."""
    rows: list[Row] = []
    for real, form, n in product(reals, forms, sizes):
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            kernel = Kernel("multiply", {"n": n}, {}, folder)
            kernel.source.write_text(source(real, form))
            blas = compiled(
                kernel.source, "gcc", folder / "blas.so", "-DBY_BLAS", *openblas_flags()
            )
            winner = tuned(kernel, folder, folder / "cache", time_limit)
            libraries = {"OpenBLAS": blas, "itercomp": winner.library}
            libraries |= earlier(against, kernel, folder, folder / "cache", time_limit)
            outcome = race(kernel, libraries, race_seconds)
        share = 100 * outcome.seconds["OpenBLAS"] / outcome.seconds["itercomp"]
        rows.append(
            {"type": real, "form": form, "n": n, SHARE: share, "wrong": ", ".join(outcome.wrong)}
        )
        if against:
            rows[-1]["itercomp / earlier"] = outcome.seconds[EARLIER] / outcome.seconds["itercomp"]
        click.echo(f"{real} {form} {n}: {share:.0f}%", err=True)
    shares = [row[SHARE] for row in rows]
    summary = {"geometric mean": geometric_mean(shares), "least": min(shares)}
    report({"Cases": rows, SHARE: [summary]}, as_json)


def source(real: str, form: str) -> str:
    a_form, b_form = ("CblasTrans" if letter == "T" else "CblasNoTrans" for letter in form)
    return SOURCE.substitute(
        real=real,
        letter=LETTERS[real],
        a_form=a_form,
        b_form=b_form,
        a_index="k * n + i" if form[0] == "T" else "i * n + k",
        b_index="j * n + k" if form[1] == "T" else "k * n + j",
    )


if __name__ == "__main__":
    main()
