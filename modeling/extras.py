from importlib.util import find_spec

from adjury.errors import InputError


def has_deep() -> bool:
    return all(map(find_spec, ["safetensors", "torch", "transformers"]))


def require_deep(what: str) -> None:
    if not has_deep():
        raise InputError(
            f"{what} needs the “deep” extra. In Adjury's folder, run: pip install '.[deep]'"
        )
