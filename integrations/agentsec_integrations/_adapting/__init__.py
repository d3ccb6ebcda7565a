"""What the framework and client adapters share. Nothing here is public."""

import importlib.util


def require(module: str, extra: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise ModuleNotFoundError(
            f"This adapter needs the package `{module}`. In agent-sec's source folder, run: pip install '.[{extra}]'",
            name=module,
        )
