"""Which ads sound alike, and which are copies or cuts of one another."""
