"""What the maze article says. Nothing here is computed."""

import math

TITLE = (
    "How to trap customers who visited in the 'maze that can not escape' created in a fictitious "
    "amusement park for more than 1500 years"
)
"""In English translation."""

EXPERIMENT_LENGTHS = range(5, 11)
EXPERIMENT_GAME_YEARS = 2_000
ESCAPES = {5: 14_178, 10: 13}
"""How many guests got out during the experiment, by the maze's length."""
GUESTS_INSIDE = 10
"""Our inference. The article gives 13 escapes and a mean of 1,540 years: 2,000 × 10 / 13."""

LOG10_WHOLE_PARK = {"rct2": 19_758 + math.log10(6.6), "openrct2": 2_833 + math.log10(8.1)}
"""The time that a maze filling the park takes. The article gives no unit; we read it as years."""
