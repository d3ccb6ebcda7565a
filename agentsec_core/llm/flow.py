"""The two drivers of a flow."""

from collections.abc import Generator
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Call(Protocol):
    """Something to wait for. An exception that it raises is thrown into the flow."""

    def wait(self) -> Any: ...

    async def await_(self) -> Any: ...


Flow = Generator[Call, Any, T]


def run(flow: Flow[T]) -> T:
    try:
        call = next(flow)
        while True:
            try:
                answer = call.wait()
            except Exception as error:
                call = flow.throw(error)
            else:
                call = flow.send(answer)
    except StopIteration as done:
        result: T = done.value
        return result


async def arun(flow: Flow[T]) -> T:
    try:
        call = next(flow)
        while True:
            try:
                answer = await call.await_()
            except Exception as error:
                call = flow.throw(error)
            else:
                call = flow.send(answer)
    except StopIteration as done:
        result: T = done.value
        return result
