"""Units of measure, with exact conversion."""

from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Unit:
    """One of this unit is `factor` base units plus `offset`.

    Each currency is a dimension of its own, and a rate's period is part of its unit, so neither ever converts.
    """

    name: str = field(compare=False)
    dimensions: tuple[tuple[str, int], ...] = ()
    factor: Fraction = Fraction(1)
    offset: Fraction = Fraction(0)
    period: str | None = None

    @property
    def goes_below_zero(self) -> bool:
        """As money and temperatures do. A currency's dimension is its code, in capitals."""
        return bool(self.offset) or any(name.isupper() for name, _ in self.dimensions)

    def converts_to(self, other: "Unit") -> bool:
        return self.dimensions == other.dimensions and self.period == other.period

    def convert(self, amount: Fraction, to: "Unit") -> Fraction:
        if not self.converts_to(to):
            raise ValueError(f"{self.name or 'a bare number'} does not convert to {to.name or 'a bare number'}")
        return (amount * self.factor + self.offset - to.offset) / to.factor


COUNT = Unit("")
