from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from studies.designs.pairwise import WHICH_AND_WHY
from studies.designs.template import Template

# A repeat would cost two plays. The gold ad's second check stops as many clickers, for none.
CHAINS = {"chained": True, "block_size": 24, "repeats": 0}

ECONOMY = Template(
    summary="The same ranking and reasons for under half the listening, in chains and rounds.",
    instructions=_(
        "You will hear ads one after another. Play each to the end, then tell us whether you "
        "prefer it or the one before, and why. You can play either of them again.\n\n"
        "Judge the ad itself, not whether you need the product. We want your own opinion, and a "
        "few simple questions along the way confirm that you are following."
    ),
    questions=WHICH_AND_WHY,
    settings={**CHAINS, "judgments": 32},
)

CHALLENGER = replace(
    ECONOMY,
    summary="Whether new ads beat the best of an earlier study. It stops as soon as that is clear.",
    settings={**CHAINS, "judgments": 60},
)
