"""The learners' names. This module is light enough for the web process to import."""

AUTO = "auto"
LEARNER_TITLES = {
    AUTO: "The best of the quick learners",
    "ridge": "Ridge regression on the labels' values",
    "logistic": "Logistic regression",
    "l1-logistic": "L1 logistic regression",
    "pca-logistic": "Logistic regression on principal components",
    "kpca-logistic": "Logistic regression on kernel principal components",
    "bagged-logistic": "Bagged logistic regression",
    "trees-selection": "Logistic regression on features that trees select",
    "l1-selection": "Logistic regression on features that an L1 penalty selects",
    "ttest-selection": "Logistic regression on features that t-tests select",
    "linear-svm": "Linear support vector machine",
    "rbf-svm": "RBF support vector machine",
    "forest": "Random forest",
    "adaboost": "AdaBoost",
    "tree": "Decision tree",
    "knn": "Nearest neighbours",
    "mlp-2": "Perceptron with two hidden layers",
    "mlp-3": "Perceptron with three hidden layers",
    "cnn-narrow": "Convolutional network, an eighth as wide",
    "cnn": "Convolutional network",
}
# One for signal that is spread over many features, and one for signal that is in a few.
QUICK = ("ridge", "l1-logistic")
CNNS = ("cnn-narrow", "cnn")
NETWORKS = ("mlp-2", "mlp-3", *CNNS)

# The video paper's tasks: the ratings in each class, from the worst class to the best.
TASKS = {
    "binary": ((1, 2), (4, 5)),
    "four-way": ((1,), (2,), (4,), (5,)),
    "five-way": ((1,), (2,), (3,), (4,), (5,)),
}
# Rows that every task's leaderboard has, beside `auto`.
YARDSTICK, ENSEMBLE, AUTO_UNBALANCED = "plain-logistic", "ensemble", "auto-all-ads"
# Rows that a leaderboard of sequences has, beside that yardstick.
ORDINAL_FOREST, PLAIN_FOREST = "ordinal-forest", "plain-forest"
