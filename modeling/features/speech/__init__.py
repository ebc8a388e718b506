"""What an ad says."""
