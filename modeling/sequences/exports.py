"""A built sequence as a file."""

import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from adjury.tables import write_table
from modeling.sequences.models import Lineup

CONTENT_TYPES = {"csv": "text/csv", "m3u": "audio/x-mpegurl", "m3u8": "audio/x-mpegurl"}
COLUMNS = ["position", "key", "title", "advertiser", "category", "file", "seconds", "score", "pool"]


def exported(lineup: Lineup, kind: str) -> bytes:
    items = (lineup.result or {})["items"]
    if kind != "csv":
        lines = ["#EXTM3U", f"#PLAYLIST:{lineup}", *(line for it in items for line in _entry(it))]
        return "".join(f"{_on_one_line(line)}\n" for line in lines).encode()
    # With an outcome beside it, this is a table that `import_sequences` reads.
    frame = pd.DataFrame(items)[COLUMNS].rename(columns={"key": "item"})
    frame.insert(0, "sequence", f"{lineup} ({lineup.pk})")
    with tempfile.TemporaryDirectory() as folder:
        return write_table(frame, Path(folder, "sequence.csv")).read_bytes()


def _entry(item: dict[str, Any]) -> tuple[str, str]:
    """The file is always one beside the list, so that no name becomes a directive, URL or path."""
    title = " - ".join(filter(None, [item["advertiser"], item["title"] or item["key"]]))
    name = (item["file"] or item["key"]).replace("/", "_").replace("\\", "_")
    return f"#EXTINF:{round(item['seconds'] or -1)},{title}", f"./{name}"


def _on_one_line(text: str) -> str:
    return " ".join(text.splitlines())
