"""The guard as an HTTP service. It only translates: every verdict comes from `agentsec_core`."""

from typing import TYPE_CHECKING, Any

from agentsec_integrations.service.options import Options

if TYPE_CHECKING:
    from agentsec_integrations.service.app import create_app

__all__ = ["Options", "create_app"]


def require_extra() -> None:
    """Say how to install the service's libraries, if one is missing."""
    from importlib.util import find_spec

    from agentsec_core.errors import ConfigError

    for module in ("fastapi", "uvicorn", "httptools", "prometheus_client"):
        if find_spec(module) is None:
            raise ConfigError(
                f"the service needs the package `{module}`. In agent-sec's source folder, run: pip install '.[service]'"
            )


def __getattr__(name: str) -> Any:
    """`status` and `install` work without the extra, so the application is imported when it is asked for."""
    if name != "create_app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require_extra()
    from agentsec_integrations.service.app import create_app

    return create_app
