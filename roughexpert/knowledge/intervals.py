"""How far a counted share may be from the true one."""

import math

Z = 1.959964


def wilson(share: float, cases: float) -> tuple[float, float]:
    """Wilson's 95% interval."""
    pull = Z * Z / cases
    middle, half = share + pull / 2, math.sqrt(max(pull * share * (1 - share), 0) + pull * pull / 4)
    return max((middle - half) / (1 + pull), 0.0), min((middle + half) / (1 + pull), 1.0)
