"""Telling a real change in a share from chance."""

import math

DEVIATIONS = 3.0  # a knowledge base has many rules, and each is a chance for a false alarm
LEAST_CHANGE = 0.05


def shifted(before: float, cases_before: float, now: float, cases_now: float) -> int:
    """1 if a share has risen, -1 if it has fallen, and 0 if the change is small or might be chance.

    This is the two-proportion test with Yates's correction. `cases_before` is infinite for a merely stated share.
    """
    spread = 1 / cases_before + 1 / cases_now
    pooled = before + (now - before) / cases_now / spread
    change = abs(now - before)
    if change < LEAST_CHANGE or change - spread / 2 <= DEVIATIONS * math.sqrt(max(pooled * (1 - pooled), 0) * spread):
        return 0
    return 1 if now > before else -1
