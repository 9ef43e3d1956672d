"""The random draws that all of the shop is made from."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice(Random):
    def chance(self, share: float) -> bool:
        return self.random() < share

    def common(self, ranked: Sequence[T]) -> T:
        """One of a list that has the most common first, by Zipf's law."""
        return self.choices(ranked, cum_weights=_weights(len(ranked)))[0]


@cache
def _weights(count: int) -> list[float]:
    return list(accumulate(1 / (rank + 12) for rank in range(count)))
