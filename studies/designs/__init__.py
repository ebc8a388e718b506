"""Templates: the settings and questions that a new study starts with. All can then be edited.

Their text is lazy, so that it is stored in the new study's language.
"""

from studies.designs.aesthetics import AESTHETICS
from studies.designs.economy import CHALLENGER, ECONOMY
from studies.designs.effectiveness import EFFECTIVENESS
from studies.designs.empathy import EMPATHY
from studies.designs.opinion import OPINION
from studies.designs.pairwise import PAIRWISE

TEMPLATES = {
    "pairwise": PAIRWISE,
    "economy": ECONOMY,
    "challenger": CHALLENGER,
    "empathy": EMPATHY,
    "effectiveness": EFFECTIVENESS,
    "aesthetics": AESTHETICS,
    "opinion": OPINION,
}
