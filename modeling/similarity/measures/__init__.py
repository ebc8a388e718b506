"""Distances, the index and the matching of landmarks: plain functions on arrays."""
