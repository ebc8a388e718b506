"""The app above this one names its functions here as it starts."""

# function(label_set, progress) gives a frame for each feature set, indexed by ad key.
feature_source = ""
# function(files) marks the near-duplicates of those that no job has examined yet.
duplicate_marker = ""
