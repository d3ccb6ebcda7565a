"""The program's entry point."""

import gc


def run() -> None:
    """A start makes many objects and no garbage, so looking for cycles then, or on the way out, only costs time."""
    gc.set_threshold(100_000)
    from agentsec_cli.main import main

    try:
        main()
    finally:
        gc.freeze()
