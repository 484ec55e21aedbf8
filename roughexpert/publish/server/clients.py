"""Bounds on the time, sockets and memory that idle or stalled clients can take, which uvicorn does not set."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

PATIENCE = 10.0  # seconds that a client may keep the server waiting
SLOWEST = 1000  # bytes that buy it one second more
MAX_HEAD = 1 << 20  # bytes before a request's body
SMALL = 1 << 16  # bytes, up to which a client is never dropped for the memory that it holds
_SWEEP = 0.25  # seconds


class Client:
    """One connection. The server waits for it, until its `deadline`, whenever it is not `served`.

    `received` counts the bytes since the last request that was read to its end.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport, self.deadline = transport, monotonic() + PATIENCE
        self.served = self.in_request = False
        self.received = self.unsent = 0

    @property
    def held(self) -> int:
        return self.received + self.unsent

    def moved(self, size: int) -> None:
        self.deadline = min(self.deadline + size / SLOWEST, monotonic() + PATIENCE)


class Clients:
    """Keeps at most `most` connections, which hold about `memory` bytes between them.

    Past either bound, the client that has stalled longest is dropped, so that a new one is always answered.
    """

    def __init__(self, most: int, memory: int, is_stopping: Callable[[], bool]) -> None:
        self._most, self._memory, self._is_stopping = most, memory, is_stopping
        self._open: dict[object, Client] = {}
        self._held = 0  # at most
        self._is_sweeping = False

    def protocol(self) -> type[asyncio.Protocol]:
        """uvicorn's own protocol, which tells us of each connection and of the bytes that arrive."""
        clients = self

        class Protocol(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
            def connection_made(self, transport: asyncio.Transport) -> None:
                super().connection_made(transport)
                self.__address, self.__client = (transport.get_extra_info("peername") or ())[:2], Client(transport)
                clients._admit(self.__address, self.__client)

            def data_received(self, data: bytes) -> None:
                super().data_received(data)
                clients._count(self.__client, len(data))

            def connection_lost(self, error: Exception | None) -> None:
                super().connection_lost(error)
                if clients._open.get(self.__address) is self.__client:
                    del clients._open[self.__address]

        return Protocol

    def watching(self, app: ASGIApp) -> ASGIApp:
        """The app, which now marks a client as served from the end of its request to the start of the reply."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            if (client := self._open.get(scope.get("client"))) is None:
                return await app(scope, receive, send)
            client.served = client.in_request = True
            is_read = True

            async def receiving() -> Message:
                nonlocal is_read
                client.served = False
                message = await receive()
                client.served = is_read = not message.get("more_body")
                return message

            def sending(message: Message) -> Any:
                client.served, client.deadline = False, monotonic() + PATIENCE
                return send(message)

            try:
                return await app(scope, receiving, sending)
            finally:
                # The rest of a body that was refused is still to come, and must not be taken for an endless head.
                client.served, client.in_request, client.received = False, not is_read, 0

        return cast(ASGIApp, watched)

    def _admit(self, address: object, client: Client) -> None:
        self._open[address] = client
        if len(self._open) > self._most:
            waiting = self._waiting()
            for stalled in waiting[: sum(not c.transport.is_closing() for c in self._open.values()) - self._most]:
                stalled.transport.abort()
        if not self._is_sweeping:
            self._sweep()

    def _count(self, client: Client, size: int) -> None:
        client.moved(size)
        client.received += size
        self._held += size
        if client.received > MAX_HEAD and not client.in_request:
            client.transport.abort()
        if self._held > self._memory:
            self._free_memory()

    def _waiting(self) -> list[Client]:
        """Those that the server waits for, the longest stalled first."""
        waiting = (client for client in self._open.values() if not (client.served or client.transport.is_closing()))
        return sorted(waiting, key=lambda client: client.deadline)

    def _free_memory(self) -> None:
        self._held = sum(client.held for client in self._open.values())
        for client in self._waiting() if self._held > self._memory else ():
            # One long reply may pass the bound by itself.
            if self._held > self._memory and client.held > SMALL and 2 * client.unsent <= self._held:
                self._held -= client.held
                client.received = client.unsent = 0
                client.transport.abort()

    def _sweep(self) -> None:
        for client in list(self._open.values()):
            unsent = client.transport.get_write_buffer_size()
            client.moved(max(0, client.unsent - unsent))
            client.unsent = unsent
            if not client.served and (client.deadline < monotonic() or self._is_stopping()):
                client.transport.abort()
        self._free_memory()
        self._is_sweeping = bool(self._open)
        if self._is_sweeping:
            asyncio.get_running_loop().call_later(_SWEEP, self._sweep)
