"""Takes a server's place on the agent's connection, and misbehaves as its argument says. It logs each request."""

import json
import os
import socket
import sys
import time

fault = sys.argv[1]
print("starting", flush=True)
if fault == "exits":
    sys.exit(3)
if fault == "never connects":
    time.sleep(60)

address = os.environ["LIGHTKEEPER_AGENT_ADDRESS"]
if address.isdigit():
    connection = socket.create_connection(("127.0.0.1", int(address)))
else:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(address)


def send(**message):
    connection.sendall(json.dumps(message).encode() + b"\n")


token = "guess" if fault == "wrong token" else os.environ["LIGHTKEEPER_AGENT_TOKEN"]
send(event="hello", token=token, protocol=0 if fault == "old protocol" else 1)
if fault != "never ready":
    send(event="ready", kind="stand-in", version="99.1", capabilities=[])

for line in connection.makefile():
    request = json.loads(line)
    op, number = request["op"], request["id"]
    print("got", op, flush=True)
    if op == "probe.threads":
        send(id=number, result='"main" WAITING\n    at Somewhere.deep')
    elif op == "probe.tick":
        send(id=number, result=number if fault == "slow ticks" else 0)
        if fault == "slow ticks" and number > 4:
            send(id=2, result=None)
    elif op == "configure" and fault != "stuck at the start":
        send(id=number, result=None)
    elif fault == "half a frame":
        connection.sendall(b'{"id": 2, "res')
        connection.close()
        break
    elif fault == "garbage":
        connection.sendall(b"<html>\n")
    elif fault == "endless line":
        connection.sendall(b"x" * 5000)
    elif fault == "refuses":
        send(id=number, error=request["command"], message="that")
    elif fault == "none":
        send(id=number, result=5)
time.sleep(60)
