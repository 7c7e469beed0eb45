"""The buffers that a schedule needs, and which of them each thread has for itself."""

from dataclasses import dataclass

from itercomp.compiler.codegen.memory import Buffer, pack_buffers, private_buffers
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Pack, Schedule, Tile, nodes, operations


@dataclass(frozen=True, slots=True)
class Workspace:
    schedule: Schedule
    privates: dict[str, Buffer]
    packs: dict[int, Buffer]

    @staticmethod
    def of(nest: Nest, schedule: Schedule) -> "Workspace":
        return Workspace(schedule, private_buffers(nest, schedule), pack_buffers(schedule))

    @property
    def buffers(self) -> list[Buffer]:
        """The largest of each name."""
        every = sorted((*self.privates.values(), *self.packs.values()), key=lambda b: b.length)
        return list({buffer.name: buffer for buffer in every}.values())

    @property
    def arrays(self) -> list[Buffer]:
        """A buffer of one element is only a variable."""
        return [buffer for buffer in self.buffers if buffer.length > 1]

    @property
    def array_bytes(self) -> int:
        return sum(map(self.bytes_for, self.arrays))

    @property
    def shares(self) -> list[Tile]:
        return [node for node in nodes(self.schedule) if isinstance(node, Tile) and node.team]

    def own(self, share: Tile) -> set[str]:
        """Those whose values live within one pass of `share`."""
        inside = operations([share])
        outside = (op for op in operations(self.schedule) if not any(op is own for own in inside))
        used = {reference.array for op in inside for reference in op.references}
        shared = {reference.array for op in outside for reference in op.references}
        packs = {self.packs[id(node)].name for node in nodes([share]) if isinstance(node, Pack)}
        return packs | (used - shared) & self.privates.keys()

    def bytes_for(self, buffer: Buffer) -> int:
        teams = (share.team for share in self.shares if buffer.name in self.own(share))
        return buffer.bytes * max((team.threads for team in teams if team), default=1)


def buffer_bytes(nest: Nest, schedule: Schedule) -> int:
    workspace = Workspace.of(nest, schedule)
    return sum(map(workspace.bytes_for, workspace.buffers))
