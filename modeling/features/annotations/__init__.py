"""What people said of an ad, as features."""

SETS: dict[str, str] = {}
