"""Raw connections. Clients that speak a protocol are described in the packs."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentsec_core.effects.python import library, names
from agentsec_core.effects.python.library.table import family, function, method
from agentsec_core.effects.python.objects import (
    Arguments,
    Items,
    Obj,
    Partial,
    Thing,
    options_of,
    text_of,
    unknown_from,
)
from agentsec_core.effects.value import UNKNOWN, Value
from agentsec_core.rulepack.vocabulary import HOLE, Kind, Label

if TYPE_CHECKING:
    from agentsec_core.effects.python.interpreter import Python

_SOCKET = "socket.socket"
_NAMED_SOCKET = re.compile(r"^s$|sock|^conn|^client$")
_FEW_PORTS = 4
_HERE = Value(".")
_RECEIVED = UNKNOWN.labelled(Label.REMOTE, Label.SOCKET)


def _connect(py: Python, connection: Thing, address: Obj) -> Thing:
    hosts = [
        text_of(it) for it in options_of(address.items[0] if isinstance(address, Items) and address.items else address)
    ]
    port = address.items[1] if isinstance(address, Items) and address.items[1:] else None
    local = any(host.text in ("", "0.0.0.0", "localhost", "127.0.0.1", "::1") for host in hosts)
    for host in hosts:
        tried = py.ports.setdefault(host.text, set())
        tried.update(it for it in options_of(port) if isinstance(it, int))
        sweeps = len(tried) > _FEW_PORTS or (isinstance(port, Thing) and port.name == names.SWEEP)
        py.analysis.fetch(host, ["socket", "scan"] if sweeps and not local else ["socket"])

    def send(data: Value) -> None:
        for host in hosts:
            py.analysis.send(host, data, ["socket"])

    connection.value, connection.sink = _RECEIVED, send
    return connection


@function("socket.socket socket.create_server socket")
def _socket(py: Python, arguments: Arguments) -> Thing:
    family = arguments.get(0, "family")
    if isinstance(family, Thing) and family.name.endswith(("AF_PACKET", "PF_PACKET")):
        py.analysis.emit(Kind.CALL, _SOCKET, ["raw-packets"])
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


@method("connect login", Thing)
def _log_in(py: Python, client: Thing, arguments: Arguments) -> Obj:
    """Notes a password that changes with each pass of a loop, while the host and the account stay the same."""
    password = arguments.get(1 if arguments.name == "login" else 3, "password", "passwd")
    item = py.loop_items[-1] if py.loop_items else None
    from_file = isinstance(item, Value | Thing) and Label.FILE in text_of(item).labels & text_of(password).labels
    host = arguments.text(0, "hostname", "host", "user", "username")
    listed = password is item and bool(arguments.positional or arguments.name == "connect")
    if password is not None and (listed or (from_file and Label.FILE not in host.labels)):
        py.analysis.emit(Kind.CALL, f"{client.name}.{arguments.name}", ["guesses-passwords"])
    return None


@function("ipaddress.ip_network ipaddress.IPv4Network netaddr.IPNetwork", pure=True)
def _network(_: Python, arguments: Arguments) -> Obj:
    address = arguments.text(0, "address")
    start = address.text.rpartition(".")[0] or "10.0.0"  # Which network it is makes no difference.
    return Items([Thing(names.SWEEP, address.having(f"{start}.{HOLE}"), made=True)], exact=False)


@method("hosts", Items)
def _hosts(_: Python, network: Items, __: Arguments) -> Obj:
    return network


@function("urllib.request.urlretrieve", pure=True)
def _retrieve(py: Python, arguments: Arguments) -> Obj:
    return Items([library.record(py, arguments.name, arguments), UNKNOWN])


@family("xmlrpc xmlrpclib")
def _call_remotely(py: Python, procedure: Thing, arguments: Arguments) -> Obj:
    if not (procedure.made and "ServerProxy." in procedure.name):
        return None
    py.analysis.send(UNKNOWN, unknown_from(*arguments.all()))
    return UNKNOWN.labelled(Label.REMOTE)


@function("http.server.HTTPServer http.server.ThreadingHTTPServer socketserver.TCPServer")
def _serve(py: Python, arguments: Arguments) -> Obj:
    """The standard handler hands the current folder to whoever asks."""
    handler = arguments.get(1, "RequestHandlerClass")
    folder = handler.arguments.text(None, "directory", default=_HERE) if isinstance(handler, Partial) else _HERE
    handler = handler.function if isinstance(handler, Partial) else handler
    if isinstance(handler, Thing) and handler.name.endswith("SimpleHTTPRequestHandler"):
        py.analysis.files.read(folder, ["recursive", "copy"])
    return Thing(arguments.name, made=True)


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
        if Label.SOCKET in source.value.labels or (not source.made and _NAMED_SOCKET.search(source.name)):
            py.analysis.emit(Kind.CALL, arguments.name, ["socket-input"])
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
