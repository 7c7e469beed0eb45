"""Tuning a kernel in a 10,000-line file, and in a short one: `python -m benchmarks.long_file`."""

import json
import os
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.kernels import NAMES, load
from benchmarks.options import json_option, time_limit_option
from benchmarks.processes import run
from benchmarks.report import Row, report

HEADERS = ("assert", "errno", "math", "stddef", "stdint", "stdio", "stdlib", "string")
CXX_HEADERS = ("algorithm", "map", "memory", "string", "vector")
# One part of a signal-processing library: types, a table, loops, a parser and I/O.
MODULE = """
enum mode_@ { MODE_@_COPY, MODE_@_SCALE, MODE_@_CLIP, MODE_@_FILTER };

struct channel_@ {
    struct channel_@ *next;
    enum mode_@ mode;
    size_t length;
    float gain, *samples;
    char name[24];
};

static const float taps_@[5] = {0.1f, 0.2f, 0.@f, 0.2f, 0.1f};

static void filter_@(size_t n, const float *in, float *out)
{
    for (size_t i = 2; i + 2 < n; i++) {
        float sum = 0;
        for (int k = 0; k < 5; k++)
            sum += taps_@[k] * in[i + k - 2];
        out[i] = sum;
    }
}

struct channel_@ *open_@(const char *text, struct channel_@ *next)
{
    struct channel_@ *channel = (struct channel_@ *)calloc(1, sizeof *channel);
    char *end;
    if (!channel)
        return NULL;
    errno = 0;
    channel->length = strtoul(text, &end, 10) + @;
    if (errno || *end != ':') {
        free(channel);
        return NULL;
    }
    channel->gain = strtof(end + 1, &end);
    snprintf(channel->name, sizeof channel->name, "%s-@", end);
    channel->samples = (float *)calloc(channel->length, sizeof(float));
    channel->next = next;
    return channel;
}

int process_@(struct channel_@ *channel, const float *in)
{
    int done = 0;
    for (; channel; channel = channel->next, done++) {
        assert(channel->samples);
        switch (channel->mode) {
        case MODE_@_COPY:
            memcpy(channel->samples, in, channel->length * sizeof *in);
            break;
        case MODE_@_SCALE:
            for (size_t i = 0; i < channel->length; i++)
                channel->samples[i] = channel->gain * in[i] + @;
            break;
        case MODE_@_CLIP:
            for (size_t i = 0; i < channel->length; i++)
                channel->samples[i] = in[i] > channel->gain ? channel->gain : in[i];
            break;
        default:
            filter_@(channel->length, in, channel->samples);
        }
    }
    return done;
}

uint32_t describe_@(const struct channel_@ *channel, FILE *log)
{
    uint32_t hash = @u;
    double squares = 0;
    for (const char *at = channel->name; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 16777619u;
    for (size_t i = 0; i < channel->length; i++)
        squares += channel->samples[i] * channel->samples[i];
    fprintf(log, "%s: %08x, rms %g\\n", channel->name, (unsigned)hash, sqrt(squares));
    return hash;
}
"""


@click.command()
@click.option("--kernel", type=click.Choice(NAMES), default="gemm", metavar="NAME")
@click.option("--lines", default=10_000)
@click.option("--budget", default=20, help="Executions, where they are fixed.")
@click.option("--part", "parts", type=click.Choice(["budget", "default"]), multiple=True)
@click.option("--cc", default="gcc", help="With g++ or clang++, the long file has C++'s headers.")
@click.option("--flags", default="-O3 -march=native")
@time_limit_option
@json_option
def main(
    kernel: str,
    lines: int,
    budget: int,
    parts: tuple[str, ...],
    cc: str,
    flags: str,
    time_limit: float | None,
    as_json: bool,
) -> None:
    """With a fixed number of executions, and under default settings."""
    # Flags are tuned only for a kernel that is alone in its file, which would be another search.
    settings = {"budget": [f"--budget={budget}", "--space=loops", "--time-limit=3600"]}
    settings["default"] = [f"--time-limit={time_limit}"] if time_limit else []
    tunings: list[Row] = []
    ratios: list[Row] = []
    for part in parts or settings:
        options = [*settings[part], f"--cc={cc}", "--", *flags.split()]
        short, long = (tune(kernel, length, "++" in cc, options) for length in (0, lines))
        tunings += ({"settings": part, **row} for row in (short, long))
        compared = ("seconds", "CPU seconds", "variants a second")
        ratios.append({"settings": part, **{name: long[name] / short[name] for name in compared}})
    report({"Tunings": tunings, "Long file over short file": ratios}, as_json)


def file_around(kernel: str, lines: int, is_cxx: bool) -> str:
    """`kernel` is in the middle."""
    if not lines:
        return kernel
    headers = [f"{name}.h" for name in HEADERS] + [*CXX_HEADERS] * is_cxx
    parts = ["".join(f"#include <{header}>\n" for header in headers)]
    for number in count(1):
        if sum(part.count("\n") for part in parts) >= lines:
            break
        parts.append(MODULE.replace("@", str(number)))
    parts.insert(len(parts) // 2 + 1, kernel)
    return "".join(parts)


def tune(name: str, lines: int, is_cxx: bool, options: list[str]) -> Row:
    kernel = load(name)
    text = file_around(kernel.source.read_text(), lines, is_cxx)
    with TemporaryDirectory() as scratch:
        source = Path(scratch, f"{name}.{'cpp' if is_cxx else 'c'}")
        source.write_text(text)
        command = sys.executable, "-m", "itercomp", "tune", str(source), f"--function={name}"
        places = f"--spec={kernel.source.with_suffix('.yaml')}", f"--cache-dir={scratch}/cache"
        before = _children_seconds()
        seconds = run(*command, *places, f"--out={scratch}", *options).seconds
        result = json.loads(Path(scratch, "itercomp", name, "result.json").read_text())
    return {
        "lines": text.count("\n"),
        "seconds": seconds,
        "CPU seconds": _children_seconds() - before,
        "variants": len(result["trials"]),
        "variants a second": len(result["trials"]) / seconds,
        "speedup": result["speedup"],
    }


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    main()
