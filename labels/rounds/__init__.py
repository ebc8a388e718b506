"""A study in chains looks at its answers on the way, to plan again or to stop."""
