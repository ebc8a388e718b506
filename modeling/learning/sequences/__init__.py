"""The playlist paper: predicting a sequence's outcome, and searching for the best sequence."""
