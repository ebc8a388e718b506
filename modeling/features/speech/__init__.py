"""What an ad says."""

SETS: dict[str, str] = {}
