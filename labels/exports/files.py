"""An export as files in a folder."""

import hashlib
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from adjury.errors import InputError
from adjury.tables import write_table
from labels.exports.bundle import write_bundle
from labels.exports.options import ExportOptions
from labels.exports.recordings import write_recordings
from labels.exports.subjects import Subject, check_exportable
from labels.exports.tables import tables_of
from labels.wording import listed

# The hash and name of each file in a folder that an export wrote, and that the next one replaces.
RECEIPT = ".adjury-export"


def write_export(
    subject: Subject, folder: Path, options: ExportOptions, progress: Callable[[float, float], None]
) -> list[str]:
    """Fill an empty folder, and return the files' paths within it."""
    check_exportable(subject)
    if options.bundle:
        write_bundle(subject, folder, options, progress)
    else:
        tables = tables_of(subject)
        for done, (name, table) in enumerate(tables.items(), 1):
            progress(done, len(tables) + 1)
            write_table(table, folder / f"{name}.{options.format}")
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in files)


def export_to(
    subject: Subject,
    folder: Path,
    options: ExportOptions,
    progress: Callable[[float, float], None],
    *,
    recordings: bool = False,
) -> list[Path]:
    """Into a folder that may hold the user's own files, none of which is overwritten.

    Only here can `recordings` be had: a stored export is one that analysts can download.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder) as unfinished:
            names = write_export(subject, Path(unfinished), options, progress)
            if recordings:
                names += write_recordings(subject, Path(unfinished), options.format)
            _move_in(Path(unfinished), names, folder)
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror or error}.") from error
    return [folder / name for name in names]


def _move_in(source: Path, names: list[str], folder: Path) -> None:
    earlier, new = _exported_earlier(folder), {name: _stamp(source, name) for name in names}
    if theirs := [name for name in names if name not in earlier and (folder / name).exists()]:
        raise InputError(
            f"{folder} already has {listed(theirs)}, which no export wrote or which has been "
            "changed since. Choose another folder."
        )
    _write_receipt(folder, [*earlier.values(), *new.values()])  # In case we are cut off.
    for name in earlier.keys() - new.keys():
        (folder / name).unlink()
        if "/" in name:
            with suppress(OSError):  # It stays while it holds anything.
                (folder / name).parent.rmdir()
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (source / name).replace(folder / name)
    _write_receipt(folder, new.values())


def _exported_earlier(folder: Path) -> dict[str, str]:
    """The stamps of the folder's files that are still as an export wrote them, by name."""
    receipt, root, stamps = folder / RECEIPT, folder.resolve(), {}
    for stamp in receipt.read_text("utf-8").splitlines() if receipt.exists() else ():
        name = stamp.partition("  ")[2]
        path = (folder / name).resolve()
        if path.is_relative_to(root) and path.is_file() and _stamp(folder, name) == stamp:
            stamps[name] = stamp
    return stamps


def _stamp(folder: Path, name: str) -> str:
    with (folder / name).open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {name}"


def _write_receipt(folder: Path, stamps: Iterable[str]) -> None:
    (folder / RECEIPT).write_text("".join(f"{stamp}\n" for stamp in stamps), "utf-8")
