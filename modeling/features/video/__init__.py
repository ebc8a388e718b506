"""What a video shows."""
