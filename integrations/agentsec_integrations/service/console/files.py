"""The page and its files. They hold no data, so they need no token."""

import functools
from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response

ASSETS = Path(__file__).with_name("assets")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    # With no Trusted Types policy allowed, the browser itself refuses `innerHTML` and its kin.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

router = APIRouter()


@functools.cache
def _files() -> dict[str, tuple[bytes, str]]:
    """A request picks among these by name, and never reaches the disk."""
    found = (path for path in ASSETS.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(ASSETS).as_posix(): (path.read_bytes(), _TYPES[path.suffix]) for path in found}


@router.get("/")
async def page() -> Response:
    return await asset("index.html")


@router.get("/assets/{name:path}")
async def asset(name: str) -> Response:
    if name not in _files():
        raise HTTPException(404, "the console has no such file")
    content, media_type = _files()[name]
    return Response(content, media_type=media_type, headers=_HEADERS)
