"""From the text of a loop to its nest, and from a pass's result to text."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from compiler_rig import plain_options
from itercomp.compiler import driver
from itercomp.compiler.ir.checking import check_nest, check_schedule
from itercomp.compiler.ir.printing import show_schedule
from itercomp.compiler.ir.schedule import ScheduledNest
from itercomp.compiler.transform.distribution import Scope, distribute
from itercomp.compiler.transform.legality import check_legality
from support import kernel_of

ARGS = {"n": 200}
SIGNATURE = "void f(int n, float a[n][n], float b[n][n], float c[n][n], float *x, float *y, int *v)"


def read(body, folder):
    """The kernel, its command and its dialect. `for i:` stands for a loop from 0 to n."""
    for name in "ijkt":
        body = body.replace(f"for {name}:", f"for (int {name} = 0; {name} < n; {name}++)")
    (source := Path(folder, "f.c")).write_text(f"{SIGNATURE}\n{{ {body} }}\n")
    return kernel_of(source, "f")


@cache
def kernel_for(body):
    with TemporaryDirectory() as folder:
        return read(body, folder)[0]


def nests_of(body):
    return driver.nests(kernel_for(body), plain_options(), ARGS).nests


def nest_of(body):
    (nest,) = nests_of(body)
    return nest


def split(body, **scope):
    nest = nest_of(body)
    return ScheduledNest(nest, distribute(nest.operations, Scope(nest, **scope)))


def assert_operations(nest, expected):
    check_nest(nest)
    assert_text(show_schedule(nest.operations), expected)


def assert_schedule(scheduled, expected):
    """It is also well formed, and keeps the dependences."""
    check_schedule(scheduled)
    check_legality(scheduled)
    assert_text(show_schedule(scheduled.schedule), expected)


def assert_text(text, expected):
    assert text == dedent(expected).strip("\n")
