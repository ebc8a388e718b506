"""Ad breaks and playlists: learning from their outcomes, and building new ones."""
