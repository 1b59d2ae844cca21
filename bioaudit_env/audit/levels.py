"""The levels that a decision can get, and what each is worth."""

from typing import Final

UNASSESSED: Final = -1
WRONG: Final = 0
RISKY: Final = 1
ACCEPTABLE: Final = 2
CORRECT: Final = 3
EXEMPLARY: Final = 4

LEVEL_NAMES: Final = {
    UNASSESSED: "not assessed",
    WRONG: "wrong",
    RISKY: "risky",
    ACCEPTABLE: "acceptable",
    CORRECT: "correct",
    EXEMPLARY: "exemplary",
}

# The gaps are uneven on purpose: avoiding an error is worth more than polish.
LEVEL_REWARDS: Final = {WRONG: 0.0, RISKY: 0.30, ACCEPTABLE: 0.60, CORRECT: 0.85, EXEMPLARY: 1.0}
