"""The video paper's tasks: predicting an ad's rating from 1 to 5, in balanced classes."""
