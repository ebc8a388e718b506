"""Sentiment from text and from speech."""
