"""A script: opens a port inside a sandbox's network and hands the socket back. Arguments: pid, port, descriptor.

Joining a namespace takes a process with one thread, which is why the proxy cannot do this itself.
"""

import ctypes
import fcntl
import os
import socket
import sys

_GET_OWNING_USER_NAMESPACE = 0xB701

if __name__ == "__main__":
    pid, port, channel = map(int, sys.argv[1:])
    network = os.open(f"/proc/{pid}/ns/net", os.O_RDONLY)
    for namespace in (fcntl.ioctl(network, _GET_OWNING_USER_NAMESPACE), network):
        if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
            sys.exit(os.strerror(ctypes.get_errno()))
    # That network has only a loopback device, which may not be up yet.
    with socket.create_server(("", port)) as server, socket.socket(fileno=channel) as back:
        socket.send_fds(back, [b"."], [server.fileno()])
