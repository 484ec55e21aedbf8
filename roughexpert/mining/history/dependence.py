"""How many neighbouring readings of a machine are worth one independent case: the design effect."""

from dataclasses import dataclass

import numpy as np

from roughexpert.runtime.kernels import Floats, Longs

FEWEST_BATCHES = 8  # fewer give no estimate of a variance


@dataclass(frozen=True, eq=False)
class Batches:
    """Some readings, cut into batches of 2, 4, 8 and so on neighbours in turn. `numbers` has each one's batch."""

    numbers: list[Longs]

    @classmethod
    def of(cls, rows: Longs, firsts: Longs) -> "Batches":
        """`rows` are positions in the log, and `firsts` those of their machines' first readings."""
        numbers, ages = list[Longs](), rows - firsts
        for power in range(1, int(ages.max(initial=0)).bit_length() + 1):
            starts, own = np.unique(firsts + (ages >> power << power), return_inverse=True)
            if len(starts) < FEWEST_BATCHES and numbers:
                break
            numbers.append(own)
        return cls(numbers)

    def design_effect(self, errors: Floats, weight: Floats) -> float:
        """By the method of batch means: the most by which `errors[class, row]` add up in batches beyond chance."""
        weighted = errors * weight
        alone = float((weighted * errors).sum())
        together = [sum(np.square(np.bincount(own, one)).sum() for one in weighted) for own in self.numbers]
        return max(1.0, max(together, default=0) / alone) if alone else 1.0
