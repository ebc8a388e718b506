"""A ranked study and the challenges to it, which share one scale for each category."""
