"""What accuracy each plan would buy, by simulation."""
