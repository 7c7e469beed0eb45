from itercomp.core.machine import Cache
from itercomp.target.machine import describe, fastest, this_machine, timing_cpus

CPUS = frozenset(range(4))
CPU = "sys/devices/system/cpu/cpu"


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    return root


def cpuinfo(flags, megahertz=3000):
    text = f"processor : 0\nmodel name : Some CPU\ncpu MHz : {megahertz}\nflags : {flags}"
    return {"proc/cpuinfo": text}


def test_this_machine_can_be_described():
    assert this_machine().key
    assert this_machine().cores >= 1
    assert timing_cpus()


def test_data_caches_are_listed_from_the_first_level(tmp_path):
    names = ("level", "type", "size", "ways_of_associativity", "coherency_line_size")
    caches = ["2 Unified 1024K 16 64", "1 Instruction 32K 8 64", "1 Data 48K 12 64"]
    for index, cache in enumerate(caches):
        lay_out(
            tmp_path / f"{CPU}0/cache/index{index}", dict(zip(names, cache.split(), strict=True))
        )
    assert describe(tmp_path, CPUS).caches == (Cache(49152, 12, 64), Cache(1 << 20, 16, 64))


def test_the_key_follows_instruction_sets_but_not_clocks_or_mitigations(tmp_path):
    first = describe(lay_out(tmp_path, cpuinfo("sse2 avx2")), CPUS)
    rebooted = describe(lay_out(tmp_path, cpuinfo("sse2 ibpb avx2", 2200)), CPUS)
    wider = describe(lay_out(tmp_path, cpuinfo("sse2 avx2 avx512f")), CPUS)
    assert first.key == rebooted.key != wider.key
    assert (first.vector_name, wider.vector_bytes) == ("AVX2", 64)


def test_the_tightest_container_limit_bounds_the_cores(tmp_path):
    limits = {"sys/fs/cgroup/a/cpu.max": "150000 100000", "sys/fs/cgroup/a/b/cpu.max": "max 100000"}
    assert describe(lay_out(tmp_path, {"proc/self/cgroup": "0::/a/b", **limits}), CPUS).cores == 2


def test_a_version_1_container_limit_counts_too(tmp_path):
    limits = {"cpu.cfs_quota_us": "250000", "cpu.cfs_period_us": "100000"}
    files = {f"sys/fs/cgroup/cpu/a/{name}": text for name, text in limits.items()}
    lay_out(tmp_path, {"proc/self/cgroup": "3:cpu,cpuacct:/a", **files})
    assert describe(tmp_path, CPUS).cores == 3


def test_timing_keeps_to_the_big_cores_that_are_allowed(tmp_path):
    speeds = enumerate([400, 400, 1000, 1024])
    lay_out(tmp_path, {f"{CPU}{cpu}/cpu_capacity": speed for cpu, speed in speeds})
    assert fastest(tmp_path, CPUS) == {2, 3}
    assert fastest(tmp_path, frozenset({0, 1})) == {0, 1}


def test_a_system_that_tells_nothing_still_gives_a_machine(tmp_path):
    machine = describe(tmp_path, CPUS)
    assert (machine.caches, machine.cores) == ((), 4)
