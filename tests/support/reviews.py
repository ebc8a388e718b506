"""Reviews whose sentiment lies in a few known words, among many that mean nothing."""

import numpy as np
import pandas as pd

PRAISE, COMPLAINTS = ["warm", "wonderful", "crisp"], ["soggy", "dreadful", "noisy"]
THINGS = ["bread", "kettle", "hotel", "camera", "delivery driver", "battery life"]


def planted_reviews(count=600):
    random, rows = np.random.default_rng(0), []
    for number in range(count):
        positive, negated = number % 2 == 0, random.random() < 0.2
        word = random.choice(PRAISE if positive != negated else COMPLAINTS)
        maker = "".join(random.choice(list("bcdfgklmpt"), 6))
        text = f"The {random.choice(THINGS)} from {maker} was {'not ' * negated}{word}."
        rows.append({"review": text, "stars": random.choice([4, 5] if positive else [1, 2])})
    return pd.DataFrame(rows)
