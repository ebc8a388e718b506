"""What a video shows."""

SETS = {"video": "video.whole:VIDEO", "video-classic": "video.classic:CLASSIC"}
