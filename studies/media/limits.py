"""What Adjury accepts. This module is light enough for the web process to import."""

from adjury.errors import InputError

MAX_BYTES = 2 * 1000**3
MAX_SECONDS = 600
MAX_PICTURE_SIDE = 4096
MAX_FILES = 20_000

LIMITS_IN_WORDS = (
    f"up to {MAX_BYTES // 1000**3} GB, {MAX_SECONDS // 60} minutes "
    f"and {MAX_PICTURE_SIDE} pixels on a side"
)
TOO_LARGE = f"It is larger than the limit of {MAX_BYTES // 1000**3} GB."
TOO_LONG = f"It is longer than the limit of {MAX_SECONDS // 60} minutes."


class MediaError(InputError):
    """Why a file cannot be used. The caller adds its name: stored files go by their hash."""


class NothingToHear(MediaError):
    """The file is whole, and may still have a picture."""


def check_size(size: int) -> None:
    if size == 0:
        raise MediaError("It is empty.")
    if size > MAX_BYTES:
        raise MediaError(TOO_LARGE)
