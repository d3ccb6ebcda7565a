"""The core's values as JSON, and as the OpenAPI document describes them."""

import functools
import json
import typing
from typing import Annotated, Any

import attrs
import orjson
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model

Id = Annotated[str, Field(max_length=256, pattern=r"^[^\x00-\x1f]*$")]
PathName = Annotated[str, Field(max_length=4096, pattern=r"^[^\x00]*$")]


class Body(BaseModel):
    """A misspelt field is an error, since leaving it out could skip a check."""

    model_config = ConfigDict(extra="forbid")


class Reply(JSONResponse):
    """Takes the core's values as they are, and any text, even one that is not valid Unicode."""

    def render(self, content: Any) -> bytes:
        try:
            return orjson.dumps(content, _fields)
        except TypeError:  # It refuses lone surrogates, huge numbers and deep nesting.
            return json.dumps(content, default=_fields).encode()


_fields = functools.partial(attrs.asdict, recurse=False)


def answers(shape: Any) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`: its reply is described by this, but not checked against it."""
    return {200: {"model": described(shape)}}


@functools.cache
def described(shape: Any) -> Any:
    if typing.get_origin(shape) is tuple:
        return list[described(typing.get_args(shape)[0])]  # type: ignore[misc]
    if not attrs.has(shape):
        return Any if shape is object else shape
    fields: dict[str, Any] = {it.name: (described(it.type), ...) for it in attrs.fields(shape)}
    return create_model(shape.__name__, __doc__=shape.__doc__, **fields)
