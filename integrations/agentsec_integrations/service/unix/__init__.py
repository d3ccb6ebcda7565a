"""The Unix socket. It speaks HTTP and AgentSecCore's lines of JSON, and the kernel says which user is asking."""

import asyncio
import functools
import socket
import struct
import sys
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from agentsec_integrations.service.unix.lines import MOST_BYTES, Lines

_SILENT_SECONDS = 10


def peer_uid(connection: Any) -> int:
    if sys.platform == "linux":
        credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:
        credentials = connection.getsockopt(0, 1, 76)  # LOCAL_PEERCRED of macOS and the BSDs.
    return int(struct.unpack_from("I", credentials, 4)[0])  # In both layouts it is the second field.


def protocol_for(lines: Lines) -> Callable[..., asyncio.Protocol]:
    """What uvicorn makes for each connection, of TCP too."""

    class Switch(asyncio.Protocol):
        def __init__(self, *, app_state: dict[str, Any], **uvicorn: Any) -> None:
            self._state, self._http = app_state, functools.partial(HttpToolsProtocol, **uvicorn)

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            self._transport = transport
            connection = transport.get_extra_info("socket")
            if connection.family in (socket.AF_INET, socket.AF_INET6):
                self._become(self._http(app_state=self._state))
                return
            self._timer = asyncio.get_running_loop().call_later(_SILENT_SECONDS, transport.close)
            self._uid = peer_uid(connection)

        def data_received(self, data: bytes) -> None:
            self._timer.cancel()
            protocol: asyncio.Protocol
            if data.lstrip().startswith(b"{"):
                reader = asyncio.StreamReader(MOST_BYTES)
                protocol = asyncio.StreamReaderProtocol(reader, functools.partial(lines.converse, uid=self._uid))
            else:
                protocol = self._http(app_state=self._state | {"uid": self._uid})
            self._become(protocol)
            protocol.data_received(data)

        def _become(self, protocol: asyncio.Protocol) -> None:
            self._transport.set_protocol(protocol)
            protocol.connection_made(self._transport)

    return Switch
