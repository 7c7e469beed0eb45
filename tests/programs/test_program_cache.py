"""When a program is searched, and what the cache spares it. No build system takes part."""

import io
import json
import os
import shutil
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import pytest

from itercomp.cli.console import StreamConsole
from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.outcome import TuningRecord
from itercomp.core.spec import Effort, Spec
from itercomp.core.variant import Variant
from itercomp.job.key import Key
from itercomp.output.launch_check import mismatches
from itercomp.request.options.settings import Settings
from itercomp.request.program import ProgramCall, ProgramRuns
from itercomp.request.request import Request
from itercomp.run import run
from itercomp.store import programs as program_store
from itercomp.store.cache import TuningCache
from itercomp.store.export_file import export_winners, import_winners
from itercomp.tuning.programs.winners import CachedWinners
from mock_search import FILES, HOT, MockSearch
from program_rig import program_of, unit_named
from projects import run_itercomp
from test_manual import listed


@dataclass
class Checkout:
    folder: Path
    cache: Path
    search: MockSearch
    printed: str = ""
    response: object = None
    flags: list[str] = field(default_factory=lambda: ["-O2"])
    compiler: str = "gcc"
    emulator: tuple[str, ...] = ()

    def tune(self, mode="auto", *, run_with=(), total=None, **keywords) -> dict:
        program = self.program()
        runs = ProgramRuns((tuple(map(str, run_with)),))
        call = ProgramCall("app", Settings(mode, 60, False), runs, **keywords)
        request = Request(
            (),
            program.units,
            program.build,
            program.build / "private",
            retune_once=True,
            cross_compiling=bool(self.emulator),
            emulator=self.emulator,
            source=self.folder,
            total_time_limit=total,
            programs=(call,),
            program_of=lambda *_: program,
        )
        with closing(TuningCache(self.cache, pytest.fail)) as cache:
            self.response = run(request, cache, StreamConsole(printed := io.StringIO()))
        self.printed = printed.getvalue()
        return self.result()

    def program(self):
        flags = [*self.flags, f'-DHOME="{self.folder}"']
        return program_of(self.folder, None, flags, compiler=self.compiler)

    def result(self) -> dict:
        return json.loads((self.program().build / "itercomp/app/program.json").read_text())

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def marked(self) -> set[str]:
        texts = [swap.copy.read_text() for swap in self.response.swaps if swap.rewritten]
        return {name for name in HOT if any(f"itercomp_{name}_mark" in text for text in texts)}

    def moved(self, name) -> "Checkout":
        return replace(self, folder=shutil.copytree(self.folder, self.folder.with_name(name)))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    program_of(tmp_path / "one", FILES)
    return Checkout(tmp_path / "one", tmp_path / "cache", MockSearch().install(monkeypatch))


def test_the_result_has_the_record_and_the_table_is_printed(checkout):
    result = checkout.tune()
    assert (result["schema_version"], result["origin"], result["speedup"]) == (1, "tuned", 2.5)
    assert (result["reason"], result["reason_code"], result["is_raced"]) == (None, None, True)
    first = result["functions"][0]
    assert [first[key] for key in ("name", "share", "speedup", "reason")] == ["sum", 0.3, 3, None]
    assert "the whole program is 2.5x faster" in checkout.printed
    assert checkout.marked() == set(HOT)
    assert {path.name for path in checkout.response.inputs} == {Path(name).name for name in FILES}


def test_the_reference_has_exactly_the_keys_of_the_result(checkout):
    checkout.search.hot = {"sum": HOT["sum"]}
    result = checkout.tune()
    assert listed("outputs.md", "programjson") == {*result, *result["functions"][0]}


def test_another_checkout_with_other_comments_is_not_searched(checkout):
    (checkout.folder / "data").write_text("1")
    checkout.tune(run_with=[checkout.folder / "data"])
    other = checkout.moved("two é")
    other.edit("sum.c", "int sum", "/* a\n comment */\n\nint  sum")
    other.edit("sum.c", "{ int p = 1;", "{\n    int p=/* one */1;\n")
    other.edit("lib/step.h", "static", "// more\nstatic")
    assert other.tune(run_with=[other.folder / "data"])["origin"] == "cache"
    assert (len(checkout.search.jobs), other.marked()) == (1, set(HOT))
    assert "/* a\n comment */" in other.response.swaps[0].copy.read_text()


def test_a_miss_says_what_changed(checkout):
    checkout.search.hot = {}
    checkout.tune()
    checkout.edit("lib/start.h", "START 0", "START 1")
    assert checkout.tune()["origin"] == "tuned"
    assert "not in the cache: lib/start.h changed" in checkout.printed
    checkout.flags = ["-O3"]
    checkout.tune()
    assert "the flags (now -O3, no longer -O2) changed" in checkout.printed
    checkout.flags = ["-O3", "-DNDEBUG"]
    checkout.tune()
    assert "the definitions changed" in checkout.printed
    checkout.tune(spec=Spec(fp="reassociate"))
    assert "FP changed" in checkout.printed
    checkout.tune(exclude=("sum",))
    assert "EXCLUDE changed" in checkout.printed
    checkout.tune(run_with=["-v"])
    assert "the way it is run changed" in checkout.printed
    checkout.flags += ["-Wall", "-g", "-DUNUSED"]
    assert checkout.tune()["origin"] == "cache"


def test_a_header_that_a_macro_names_is_in_the_key(checkout):
    checkout.search.hot = {}
    (checkout.folder / "part.inc").write_text("int a;")
    checkout.edit("main.c", "#include <stdio.h>", "#include <stdio.h>\n#include PART")
    checkout.flags += ['-DPART="part.inc"']
    checkout.tune()
    checkout.edit("part.inc", "a;", "b;")
    checkout.tune()
    assert "part.inc changed" in checkout.printed


def test_inputs_are_in_the_key_and_outputs_are_not(checkout):
    data, log, new = (checkout.folder / name for name in ("data", "log", "new"))
    data.write_text("1"), log.write_text("")
    checkout.search.hot = {}
    checkout.search.meanwhile = lambda: [path.write_text(repr(object())) for path in (log, new)]
    words = [f"--in={data}", log, new, "x" * 5000]
    checkout.tune(run_with=words)
    log.write_text("another run")
    assert checkout.tune(run_with=words)["origin"] == "cache"
    assert {data, log, new} & set(checkout.response.inputs) == {data}
    data.write_text("2")
    assert checkout.tune(run_with=words)["origin"] == "tuned"
    assert "not in the cache: data changed" in checkout.printed
    data.write_text("1")
    assert checkout.tune(run_with=words)["origin"] == "cache"
    data.unlink()
    assert checkout.tune(run_with=words)["origin"] == "cache"


def test_a_large_input_is_read_again_only_when_it_changes(tmp_path, monkeypatch):
    read, digest = [], program_store.content_digest
    monkeypatch.setattr(program_store, "content_digest", lambda p: read.append(p) or digest(p))
    monkeypatch.setattr(program_store.time, "time_ns", lambda: 2**62)  # It was saved long ago.
    (large := tmp_path / "large").write_bytes(bytes(2 << 20))
    with closing(TuningCache(tmp_path, pytest.fail)) as cache:
        first = cache.programs.file_digest("app", large)
        assert (cache.programs.file_digest("app", large), len(read)) == (first, 1)
        large.write_bytes(bytes(2 << 20) + b"x")
        assert cache.programs.file_digest("app", large) != first


@pytest.mark.parametrize("exhausted", [False, True])
def test_a_higher_time_limit_goes_on_unless_the_search_had_ended(checkout, exhausted):
    checkout.search.hot, checkout.search.fields = {}, {"exhausted": exhausted}
    checkout.tune(time_limit=20)
    assert checkout.tune(time_limit=10)["origin"] == "cache"
    assert checkout.tune("cached", time_limit=30)["origin"] == "cache"
    assert checkout.tune(time_limit=30)["origin"] == ("cache" if exhausted else "tuned")
    assert checkout.tune(time_limit=30)["origin"] == "cache"


def test_a_longer_search_that_decides_nothing_keeps_the_winners(checkout):
    checkout.tune(time_limit=20)
    checkout.search.hot, checkout.search.fields = {}, {"reason": Reason("no-gain", "noise")}
    assert (checkout.tune(time_limit=30)["speedup"], checkout.marked()) == (2.5, set(HOT))
    assert checkout.tune(time_limit=30)["origin"] == "cache"


def test_a_total_time_limit_cuts_the_search_short_until_it_is_raised(checkout):
    checkout.search.hot = {}
    checkout.tune(total=100)
    assert checkout.search.jobs[0].call.time_limit <= 100
    assert checkout.tune(total=100)["origin"] == "cache"
    assert checkout.tune()["origin"] == "tuned"
    assert checkout.search.jobs[1].call.time_limit == 180
    assert checkout.tune(total=1e-9)["origin"] == "cache"
    assert checkout.tune(total=1e-9, run_with=["new"])["reason_code"] == "time-limit"


def test_the_mode_cached_keeps_the_winners_that_an_edit_leaves_alone(checkout):
    assert checkout.tune("cached")["reason_code"] == "not-cached"
    checkout.search.flags = {"sum.c": ("-funroll-loops",), "main.c": ("-fno-plt",)}
    checkout.tune()
    checkout.edit("sum.c", "p *= i", "p *= 2 * i")
    result = checkout.tune("cached")
    assert checkout.marked() == {"sum", "step"}
    assert {s.source.name: s.flags for s in checkout.response.swaps} == {
        "sum.c": (),
        "main.c": ("-fno-plt",),
    }
    assert (result["origin"], result["is_raced"]) == ("cache", False)
    assert 1 < result["speedup"] < 2.5
    assert [each["reason_code"] for each in result["functions"]] == [None, "not-cached", None]

    checkout.edit("lib/start.h", "START 0", "START 1")
    checkout.edit("main.c", "sum(4)", "sum(5)")
    assert checkout.tune("cached")["reason_code"] == "not-cached"
    checkout.edit("sum.c", "return p;", "return p +; #error")
    assert checkout.tune("cached")["reason_code"] == "not-cached"
    assert len(checkout.search.jobs) == 1


def test_winners_do_not_outlive_their_permission_or_their_flags(checkout):
    checkout.tune(spec=Spec(fp="reassociate"))
    assert checkout.tune("cached")["origin"] == "untuned"
    checkout.flags = ["-O2", "-fwrapv"]
    assert checkout.tune("cached", spec=Spec(fp="reassociate"))["origin"] == "untuned"


def test_retune_searches_once(checkout):
    checkout.search.hot = {}
    origins = [checkout.tune(mode)["origin"] for mode in ("auto", "retune", "retune", "auto")]
    assert origins == ["tuned", "tuned", "cache", "cache"]
    assert checkout.tune("retune")["origin"] == "tuned"


@pytest.mark.parametrize(
    ("mode", "flag", "code"),
    [("off", "-O2", "off"), ("portable", "-O2", "not-locked"), ("auto", "-O0", "not-optimised")],
)
def test_without_a_search_the_result_says_why(checkout, mode, flag, code):
    checkout.flags = [flag]
    result = checkout.tune(mode, required=mode != "portable")
    assert (result["origin"], result["reason_code"], result["speedup"]) == ("untuned", code, 1)
    assert (result["functions"], checkout.response.swaps, checkout.search.jobs) == ([], (), [])


@pytest.mark.parametrize(
    ("compiler", "code"),
    [("arm-none-eabi-gcc", "bare-metal"), ("aarch64-linux-gnu-gcc", "cross-compiling")],
)
def test_a_program_that_cannot_run_says_so(checkout, compiler, code):
    if os.uname().machine in compiler:
        pytest.skip("that is no cross compiler here")
    checkout.compiler = compiler
    assert checkout.tune()["reason_code"] == code
    assert "the original is built" in checkout.printed


def test_a_cross_build_is_searched_under_its_emulator(checkout, capsys):
    checkout.compiler, checkout.emulator = "aarch64-linux-gnu-gcc", ("qemu-aarch64", "-L", "/")
    assert checkout.tune()["metric"] == "emulated-seconds"
    assert checkout.search.jobs[0].route.words == checkout.emulator
    assert "its times are an emulator's" in capsys.readouterr().err


def raising(error):
    def fail():
        raise error

    return fail


def test_a_refusal_is_tried_again_and_is_an_error_only_if_required(checkout):
    checkout.search.hot = {}
    checkout.search.meanwhile = raising(CannotTune(Reason("cannot-run", "no", remedy="do")))
    assert checkout.tune()["reason_code"] == "cannot-run"
    assert checkout.folder / "lib/step.h" in checkout.response.inputs
    with pytest.raises(UserError, match="'app' is REQUIRED, but is left untuned: no"):
        checkout.tune(required=True)
    checkout.search.meanwhile = lambda: None
    checkout.search.fields = {"reason": Reason("no-gain", "it is flat")}
    assert checkout.tune(required=True)["origin"] == "tuned"
    assert checkout.tune(required=True)["speedup"] == 1


def test_a_program_that_fails_draws_a_warning_with_cause_and_remedy(checkout, capsys):
    reason = Reason("program-failed", "it crashed", remedy="mend it")
    checkout.search.meanwhile = raising(CannotTune(reason))
    checkout.tune()
    assert "warning: 'app' is left untuned: it crashed\nmend it" in capsys.readouterr().err


@pytest.mark.parametrize("mode", ["cached", "portable", "off"])
def test_fp_exact_holds_where_nothing_is_measured(checkout, mode):
    checkout.flags = ["-O2", "-ffast-math"]
    assert checkout.tune(mode, spec=Spec(fp="exact"))["origin"] == "untuned"
    exact = [swap for swap in checkout.response.swaps if "-fno-fast-math" in swap.flags]
    assert len(exact) == (0 if mode == "off" else len(checkout.program().units))


def test_a_name_in_exclude_that_means_nothing_draws_a_warning(checkout, capsys):
    checkout.tune(exclude=("main", "app", "mian"))
    (warning,) = (line for line in capsys.readouterr().err.splitlines() if "EXCLUDE" in line)
    assert "'mian'" in warning


def test_a_fault_costs_the_tuning_and_an_error_leaves_a_result(checkout):
    checkout.search.hot = {}
    checkout.search.meanwhile = raising(ZeroDivisionError("oops"))
    assert checkout.tune()["reason_code"] == "internal-error"
    assert "oops" in (checkout.program().build / "itercomp/app/fault.txt").read_text()
    checkout.search.meanwhile = raising(UserError("it hangs"))
    with pytest.raises(UserError):
        checkout.tune()
    assert (checkout.result()["reason"], checkout.result()["reason_code"]) == ("it hangs", "error")


def test_a_save_during_the_search_starts_it_again(checkout):
    saves = iter([lambda: checkout.edit("lib/step.h", "i * STEP", "STEP * i")])
    checkout.search.meanwhile = lambda: next(saves, lambda: None)()
    assert checkout.tune()["origin"] == "tuned"
    assert "step.h has changed, so its tuning starts again" in checkout.printed
    assert "STEP * i" in checkout.response.swaps[0].copy.read_text()

    checkout.search.hot = {}
    checkout.search.meanwhile = lambda: checkout.edit("main.c", "4", "44")
    assert checkout.tune("retune")["reason_code"] == "edited"
    assert (checkout.response.swaps, checkout.response.outdated) == ((), True)


def test_a_tuned_file_fits_only_what_it_was_made_from(checkout):
    checkout.tune()
    (swap,), command = checkout.response.swaps, unit_named(checkout.program(), "sum.c").command

    def under(*flags):
        return mismatches(swap, replace(command, flags=(*command.flags, *flags)))

    assert under() == under("-Wall", "-g", "-fPIC", "-DUNUSED", "-fprofile-generate") == []
    assert under("-O1") == ["the flags (now -O1)"]
    assert under("-DSTEP=2") == ["function sum"]
    assert under("-include", "stddef.h") == []
    checkout.edit("lib/step.h", "i * STEP", "STEP * i")
    assert under() == ["step.h"]


def test_the_second_pass_of_a_profile_gets_what_the_first_got(checkout):
    checkout.search.hot = {"sum": HOT["sum"]}
    checkout.flags = ["-O2", "-fprofile-generate"]
    checkout.tune()
    (job,) = checkout.search.jobs
    assert "profile" not in repr((job.program.units, job.program.executable.inputs)).replace(
        str(checkout.folder.parent), ""
    )
    checkout.search.hot, checkout.flags = HOT, ["-O2"]
    checkout.tune("retune")
    checkout.flags = ["-O2", "-fprofile-use", "-flto"]
    checkout.tune(time_limit=500)
    assert (checkout.marked(), len(checkout.search.jobs)) == ({"sum"}, 2)


def test_the_cache_commands_know_programs(checkout, tmp_path):
    checkout.search.hot = {"sum": HOT["sum"]}
    checkout.tune()
    key = Key("sum", {"the compiler": "gcc", "the CPU": "x", "itercomp's code generator": "g"})
    record = TuningRecord(Variant(), {"a": 1}, None, "auto", Effort(), (), points=({"b": 2},))
    with closing(TuningCache(checkout.cache, pytest.fail)) as cache:
        CachedWinners(cache, "app", afresh=False).put("sum", key, record)
        assert CachedWinners(cache, "other", afresh=False).get(key) == record
        assert CachedWinners(cache, "app", afresh=True).get(key) is None
        (tmp_path / "exported").write_bytes(export_winners(cache)[0])
    with closing(TuningCache(tmp_path / "elsewhere", pytest.fail)) as cache:
        import_winners(tmp_path / "exported", cache)
        assert CachedWinners(cache, "app", afresh=False).like(key) == [{"b": 2}]

    rows = json.loads(run_itercomp(tmp_path, "cache", "list", "--json").stdout)
    assert [(row["kernel"], row["function"]) for row in rows] == [
        ("app", "sum"),
        ("app", "(whole program)"),
    ]
    shown = run_itercomp(tmp_path, "cache", "show", "app").stdout
    assert "2.5x" in shown and "marked" in shown
    assert "removed 2 winners" in run_itercomp(tmp_path, "cache", "clear", "app").stdout
    assert checkout.tune()["origin"] == "tuned"
