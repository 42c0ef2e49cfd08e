"""A `pipe` player that passes each request on to `servers.py`: `relay.py PORT`."""

import socket
import sys

with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
    answers = server.makefile()
    for line in sys.stdin:
        server.sendall(line.encode())
        print(answers.readline(), end="", flush=True)
