"""What an ad says."""

SETS = {"speech": "speech.script:SPEECH"}
