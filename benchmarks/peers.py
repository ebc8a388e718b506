"""The peers' own virtual environment, so that none of them becomes a dependency of Adjury.

python benchmarks/peers.py            # builds benchmarks/.peers with the default peers
python benchmarks/peers.py opensmile  # adds to it
"""

import subprocess
import sys
from pathlib import Path

HOME = Path(__file__).parent / ".peers"
DEFAULT_PEERS = ("crowd-kit", "evalica", "krippendorff", "pandas", "pyarrow")


def peer_python(*packages: str, older: str = "") -> Path:
    """The peers' interpreter, with these packages installed.

    `older` names a Python on the PATH, such as "python3.14", for a peer with no build for ours.
    """
    home = HOME / older
    python = home / "bin" / "python"
    if not python.exists():
        subprocess.run([older or sys.executable, "-m", "venv", home], check=True)
    record = home / "installed.txt"
    installed = record.read_text().split() if record.exists() else []
    missing = [package for package in packages if package not in installed]
    if missing:
        command = [str(python), "-m", "pip", "install", "--quiet", *missing]
        subprocess.run(command, check=True, stdout=sys.stderr)
        record.write_text("\n".join([*installed, *missing]))
    return python


if __name__ == "__main__":
    print(peer_python(*(sys.argv[1:] or DEFAULT_PEERS)))
