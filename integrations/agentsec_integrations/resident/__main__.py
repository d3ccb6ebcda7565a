"""Started by `control.start`, with its lock and its listening socket already open."""

import os
import sys

address, lock, listener = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
if pid := os.fork():
    os.pwrite(lock, b"%d\n" % pid, 0)
    os._exit(0)

from agentsec_integrations.resident.server import Server  # noqa: E402

Server(address, lock, listener).run()
