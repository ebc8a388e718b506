"""The sentiment of what participants said or typed about each ad."""
