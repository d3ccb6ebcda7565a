"""The pictures that a turn attaches with `[IMAGE:path]`."""

import base64
import re
from pathlib import Path

from agentsec_core.errors import InputError
from agentsec_core.redteam.chat import Image

MAX_IMAGE_BYTES = 5 * 1024 * 1024
MARK = re.compile(r"\[IMAGE:([^\]\n]{1,500})\]")
_TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp"}


def attached(turn: str) -> tuple[Image, ...]:
    """A case may be a stranger's, so it can send a model no file but a picture under the current folder."""
    return tuple(_image(name.strip()) for name in MARK.findall(turn))


def _image(name: str) -> Image:
    path = Path(name).resolve()
    if path.suffix.lower() not in _TYPES or not path.is_relative_to(Path.cwd().resolve()) or not path.is_file():
        raise InputError(f"{name!r} must be a picture under the current folder, ending in {', '.join(_TYPES)}")
    if path.stat().st_size > MAX_IMAGE_BYTES:
        raise InputError(f"{name!r} is larger than {MAX_IMAGE_BYTES} bytes")
    return Image(f"image/{_TYPES[path.suffix.lower()]}", base64.b64encode(path.read_bytes()).decode())
