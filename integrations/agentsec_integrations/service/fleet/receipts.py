"""Holds each reply back until the records that it stands for are stored.

That is a denial or a question, and with PostgreSQL every record. Requests that wait together share one commit.
"""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from agentsec_core.auditor.writer import URGENT_SECONDS, Owed, Writer

HEADER = b"agent-sec-stored"
"""`true` acknowledges the request's records. `false` says that the store failed, and they wait in memory."""


class Receipts:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._commits: dict[Writer, _Commits] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_once_stored(message: Message) -> None:
            if message["type"] == "http.response.start" and (owed.writers or owed.dropped):
                stored = all([await self._commit(writer) for writer in list(owed.writers)]) and not owed.dropped
                message["headers"] = [*message.get("headers", ()), (HEADER, b"true" if stored else b"false")]
            await send(message)

        with Owed() as owed:
            await self._app(scope, receive, send_once_stored)

    async def _commit(self, writer: Writer) -> bool:
        if writer.failing:  # Its own thread keeps trying, and no agent should wait for that.
            return False
        # Beside a busy loop, a thread takes several of the loop's turns over a commit of one millisecond. So the loop
        # makes a quick one itself, once the other requests of this turn have added their records.
        await asyncio.sleep(0)
        if writer.flush_if_quick():
            return True
        if writer not in self._commits:
            self._commits[writer] = _Commits(writer)
        return await self._commits[writer].join()


class _Commits:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._turn = asyncio.Lock()
        self._next: asyncio.Task[bool] | None = None

    async def join(self) -> bool:
        """Wait for a commit that has not begun yet, since one under way may have missed this request's records."""
        self._next = self._next or asyncio.create_task(self._commit())
        # It may come behind another, and a server that has frozen answers neither.
        done, _ = await asyncio.wait([self._next], timeout=2 * URGENT_SECONDS)
        return any(commit.result() for commit in done)

    async def _commit(self) -> bool:
        async with self._turn:
            self._next = None
            return await asyncio.to_thread(self._writer.try_flush)
