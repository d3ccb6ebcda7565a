"""Raw connections. Clients that speak a protocol are described in the packs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agentsec_core.effects.python.library.table import function, method
from agentsec_core.effects.python.objects import Arguments, Items, Obj, Thing, options_of, text_of, unknown_from
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_SOCKET = "socket.socket"
_RECEIVED = UNKNOWN.labelled(Label.REMOTE, Label.SOCKET)


def _connect(py: Python, connection: Thing, address: Obj) -> Thing:
    hosts = [
        text_of(it) for it in options_of(address.items[0] if isinstance(address, Items) and address.items else address)
    ]
    for host in hosts:
        py.analysis.fetch(host, ["socket"])

    def send(data: Value) -> None:
        for host in hosts:
            py.analysis.send(host, data, ["socket"])

    connection.value, connection.sink = _RECEIVED, send
    return connection


@function("socket.socket socket.create_server socket")
def _socket(py: Python, _: Arguments) -> Thing:
    return Thing(_SOCKET, _RECEIVED, made=True, sink=lambda data: py.analysis.send(UNKNOWN, data, ["socket"]))


@function("socket.create_connection telnetlib.Telnet websocket.create_connection websockets.connect pwn.remote")
def _connection(py: Python, arguments: Arguments) -> Obj:
    return _connect(py, _socket(py, arguments), arguments.get(0, "address", "host"))


@function("asyncio.open_connection")
def _stream_pair(py: Python, arguments: Arguments) -> Obj:
    return Items([_connection(py, arguments)] * 2)


@method("connect connect_ex", Thing)
def _connect_method(py: Python, connection: Thing, arguments: Arguments) -> Obj:
    """Only a socket is given its host and port as one pair, so a fragment's can be told too."""
    address = arguments.get(0)
    if not (isinstance(address, Items) and len(address.items) >= 2):
        return None
    _connect(py, connection, address)
    return UNKNOWN


@method("wrap_socket", Thing)
def _wrap(_: Python, __: Thing, arguments: Arguments) -> Obj:
    return arguments.get(0, "sock")


@method("accept")
def _accept(py: Python, _: Obj, arguments: Arguments) -> Obj:
    return None if arguments.positional else Items([_socket(py, arguments), UNKNOWN])


@method("recv recvfrom")
def _receive(_: Python, connection: Obj, arguments: Arguments) -> Obj:
    # A pipe between processes has `recv` too, but takes no size.
    return _RECEIVED if arguments.positional else unknown_from(connection)


@method("sendto")
def _send_to(py: Python, _: Obj, arguments: Arguments) -> Obj:
    py.analysis.send(arguments.text(1), arguments.text(0), ["socket"])
    return UNKNOWN


@function("os.dup2")
def _redirect(py: Python, arguments: Arguments) -> Obj:
    """A descriptor that is copied over another is most likely to become the input of what is started next."""
    source = arguments.get(0)
    if arguments.get(1) not in (1, 2) and isinstance(source, Thing):
        py.stdin = source.value
    return UNKNOWN


@function("http.client.HTTPConnection http.client.HTTPSConnection")
def _http_connection(_: Python, arguments: Arguments) -> Obj:
    return Thing("http.client.HTTPConnection", arguments.text(0, "host"), made=True)


@function("urllib.request.Request")
def _request(py: Python, arguments: Arguments) -> Obj:
    """A request is only built to be sent, and only here are its parts still apart."""
    address = arguments.text(0, "url")
    for data, tags in ((arguments.get(1, "data"), []), (arguments.get(2, "headers"), ["header"])):
        if data is not None:
            py.analysis.send(address, text_of(data), tags)
    if arguments.text(None, "method").text.lower() == "delete":
        py.analysis.fetch(address, ["delete"])
    return Thing(arguments.name, Value(address.text, address.labels), made=True)
