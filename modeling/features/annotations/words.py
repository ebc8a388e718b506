"""The words of written answers."""

from collections.abc import Sequence

import pandas as pd

WORD = r"\w+(?:'\w+)*"
COMMONEST = 100
FEWEST_ADS = 5  # A rarer word teaches nothing, and may be somebody's name.


def word_shares(texts: pd.Series, vocabulary: Sequence[str] = ()) -> pd.DataFrame:
    """The share of each ad's answers that use each word. `texts` is by ad.

    The vocabulary is by default the commonest words. Those such as "it" stay, and none is stemmed:
    any language whose words are runs of letters will do.
    """
    words = texts.str.casefold().str.replace("’", "'").str.findall(WORD).map(set).explode()
    uses = words.groupby([words.index, words]).size()
    by_word = uses.groupby(level=1)
    kept = vocabulary or by_word.sum()[by_word.size() >= FEWEST_ADS].nlargest(COMMONEST).index
    answers = texts.groupby(level=0).size()
    counts = uses[uses.index.isin(kept, level=1)].unstack(fill_value=0)
    return counts.reindex(index=answers.index, columns=kept, fill_value=0).div(answers, axis=0)
