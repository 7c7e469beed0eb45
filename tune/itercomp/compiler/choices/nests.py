"""What can vary in one nest: which structure it gets, and then the choices of that structure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from itercomp.compiler import driver
from itercomp.compiler.choices.fusion import fused_nests
from itercomp.compiler.choices.hot_nests import HotNests
from itercomp.compiler.choices.structures import StructureChoices, Values
from itercomp.compiler.choices.warm_starts import adopted
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import ScheduledNest

Pick = tuple[str, Values]  # the name of a structure, and its values

_MAX_STARTS = 14
_WARM_STARTS = 2
_WARM_COST = 2  # times the model's best: a winner that costs more was for another kind of kernel


@dataclass(frozen=True, slots=True)
class NestChoices:
    """Its axes are `STRUCTURE`, and those of every structure. Only the chosen one's count."""

    nest: Nest
    prefix: str
    structures: Mapping[str, StructureChoices]
    work: float

    def axis(self, structure: str, name: str) -> str:
        return f"{self.prefix}{structure.upper()}_{name}"

    @property
    def is_fused(self) -> bool:
        """It takes the place of several nests, unless its structure is `original`."""
        return self.nest.last_loop is not None

    def starts(self, earlier: Sequence[Values]) -> list[Pick]:
        """The best of each structure and size of shared tiles, then the rest.

        Winners of `earlier` searches come second, where they suit this nest.
        """
        ranked = [
            (rank > 0, choices.estimate(values)[0], name, values)
            for name, choices in self.structures.items()
            for favoured in choices.starts()
            for rank, values in enumerate(favoured)
        ]
        best = min((cost for _, cost, _, _ in ranked), default=0)
        ranked.sort(key=lambda entry: (entry[1] > 3 * best, *entry[:2]))
        # Structures that differ only in a minor band cost the same, and run alike.
        firsts = {round(entry[1]): entry for entry in reversed(ranked)}
        ranked.sort(key=lambda entry: entry is not firsts[round(entry[1])])
        own = [(name, values) for _, _, name, values in ranked]
        warm = islice(self._warm(earlier, own, _WARM_COST * best), _WARM_STARTS)
        return [*own[:1], *warm, *own[1:_MAX_STARTS]]

    def _warm(
        self, earlier: Sequence[Values], starts: Sequence[Pick], most_cost: float
    ) -> Iterator[Pick]:
        for winner in earlier:
            prefix = self.prefix if f"{self.prefix}STRUCTURE" in winner else ""
            own = {n.removeprefix(prefix): v for n, v in winner.items() if n.startswith(prefix)}
            for name, start in [each for each in starts if each[0] == own.get("STRUCTURE")][:1]:
                values = adopted(self.structures[name], start, own)
                if values and self.structures[name].estimate(values)[0] <= most_cost:
                    yield name, values


def nest_choices(hot: HotNests) -> Iterator[NestChoices]:
    """For each hot nest, and then for each group of them that can be fused."""

    def choices(structures: Mapping[str, ScheduledNest]) -> dict[str, StructureChoices]:
        return {name: StructureChoices(name, each, hot) for name, each in structures.items()}

    for number, (nest, runs) in enumerate(hot.nests, 1):
        prefix = f"NEST{number}_" if len(hot.nests) > 1 else ""
        yield NestChoices(nest, prefix, choices(driver.structures(nest, hot.options)), runs)
    for number, (nest, structures) in enumerate(fused_nests(hot), 1):
        yield NestChoices(nest, f"GROUP{number}_", choices(structures), 0)
