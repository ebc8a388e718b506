"""The neural networks of Ebrahimi et al. (2018). They need the `deep` extra."""
