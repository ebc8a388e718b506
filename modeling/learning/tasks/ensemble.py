"""The video paper's ensemble: each ad goes to the classifier that does best on its kind of ad."""

import numpy as np
import pandas as pd


def ensemble(
    correct: np.ndarray, kinds: np.ndarray, new_kinds: np.ndarray, votes: np.ndarray
) -> np.ndarray:
    """Each new ad's class, by the classifier with the best accuracy on its topic or its sentiment.

    `correct[ad, classifier]` must come from ads that the classifier had not learnt from, and that
    are not the new ones. `kinds[ad]` is a topic and a sentiment, and `votes[new ad, classifier]`
    a class. Ties, and kinds that were never met, go to the best classifier overall.
    """
    best_first = np.argsort(-correct.mean(axis=0), kind="stable")
    hits = pd.DataFrame(correct[:, best_first])
    accuracies = [
        hits.groupby(known).mean().reindex(new, fill_value=0)
        for known, new in zip(kinds.T, new_kinds.T, strict=True)
    ]
    chosen = best_first[np.max(accuracies, axis=0).argmax(axis=1)]
    return votes[np.arange(len(votes)), chosen]
