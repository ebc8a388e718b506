"""What a video shows."""

SETS: dict[str, str] = {}
