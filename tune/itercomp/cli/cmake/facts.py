"""The JSON in which the CMake module describes a project to the tuner."""

from collections.abc import Mapping

from msgspec import Struct


class CallFacts(Struct, frozen=True):
    words: tuple[str, ...]
    settings: Mapping[str, str]  # the variables where the call stands
    directory: str
    file: str
    project: str


class TargetFacts(Struct, frozen=True):
    properties: Mapping[str, str]
    variables: Mapping[str, str]
    sources: Mapping[str, Mapping[str, str]]  # the properties of each


class CMakeFacts(Struct, frozen=True):
    """With neither `probe` nor `properties`, every call is off."""

    calls: tuple[CallFacts, ...]
    settings: Mapping[str, str]  # at the end of the top directory, else from the environment
    targets: Mapping[str, str]  # the source folder of each
    aliases: Mapping[str, str]
    build: str
    private: str
    configs: str
    cmake: str
    modules: str
    all_targets: str  # a CMake list
    programs: tuple[CallFacts, ...] = ()
    executables: str = ""  # a CMake list
    folders: str = ""  # that hold sources, as a CMake list
    source: str = ""
    emulator: str = ""  # a CMake list
    cross_compiling: bool = False
    multi_config: bool = False
    probe: str | None = None
    properties: Mapping[str, TargetFacts] = {}
