"""Asks the server for its status, on a connection of its own, as the server list does."""

import socket

from ..values.errors import LightkeeperError
from ..values.views import ServerStatus
from ..wire.status import StatusRequest
from ..wire.versions import protocol_for
from .protocol import ticks
from .state import ServerState


def ping(state: ServerState) -> ServerStatus:
    process = state.process
    process.check()
    request = StatusRequest(protocol_for(process.version), host="127.0.0.1", port=process.port)
    problem = "it closed the connection"
    try:
        timeout = process.effective_timeout(state.settings.request_timeout)
        with socket.create_connection(("127.0.0.1", process.port), timeout) as connection:
            connection.sendall(request.data)
            while data := connection.recv(65536):
                if status := request.receive(data):
                    return status
    except OSError as error:
        problem = str(error)
    state.request(ticks.now())  # If the server has died, that is the better report.
    raise LightkeeperError(f"the server did not answer a status request: {problem}. A plugin may have cancelled it.")
