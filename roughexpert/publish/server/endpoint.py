"""From a request with a JSON body to a JSON reply.

The attributes come from a file that can change, so the engine checks a case, and no declared model does.
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from pydantic_core import from_json, to_json
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from roughexpert.inference.streams import Detail
from roughexpert.knowledge.values import TRUTHS
from roughexpert.publish.server.editions import Edition, Shelf
from roughexpert.runtime.errors import InputError, suggestion


class Refusal(InputError):
    """A request whose body cannot be read."""

    def __init__(self, status: int, problem: str) -> None:
        super().__init__(problem)
        self.status = status


@dataclass(frozen=True)
class Endpoint:
    """Calls `reply` with the current edition, the body and the `options` that the query gives.

    A body shorter than `inline` is answered at once. The rest go to a thread, so that they hold nobody up.
    """

    shelf: Shelf
    reply: Callable[..., object]
    max_bytes: int
    options: Collection[str] = ()
    inline: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        edition = self.shelf.edition
        try:
            body, query = await self._body(receive), scope["query_string"]
            status = 200
            if len(body) < self.inline:
                content = self._answer(edition, body, query)
            else:
                content = await run_in_threadpool(self._answer, edition, body, query)
        except InputError as error:
            status, content = error.status if isinstance(error, Refusal) else 422, to_json({"detail": str(error)})
        headers = [
            (b"content-type", b"application/json"),
            (b"content-length", b"%d" % len(content)),
            (b"roughexpert-version", edition.version.encode()),
        ]
        if self.shelf.problem:
            headers.append((b"roughexpert-stale", b"true"))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    async def _body(self, receive: Receive) -> bytes:
        """Counts the bytes as they come, since a chunked body declares no length."""
        parts, size = [], 0
        while True:
            message = await receive()
            if message["type"] == "http.disconnect":
                raise Refusal(400, "The request was broken off.")
            parts.append(message.get("body", b""))
            if (size := size + len(parts[-1])) > self.max_bytes:
                break
            if not message.get("more_body"):
                return b"".join(parts)
        raise Refusal(413, f"A request is limited to {self.max_bytes:,} bytes. Split it, or raise --max-request.")

    def _answer(self, edition: Edition, body: bytes, query: bytes) -> bytes:
        try:
            request = from_json(body.removeprefix(BOM_UTF8))  # refuses more than 200 levels of nesting
        except ValueError as error:
            raise Refusal(400, f"The body is not valid JSON: {error}.") from None
        return to_json(self.reply(edition, request, **self._options(query)), inf_nan_mode="null")

    def _options(self, query: bytes) -> dict[str, Any]:
        options: dict[str, Any] = {}
        for name, given in parse_qsl(query.decode("latin-1"), keep_blank_values=True) if query else ():
            if name not in self.options:
                raise InputError(f"There is no option {name!r:.80}. {suggestion(name, self.options)}")
            is_flag = name in Detail._fields
            try:
                options[name] = TRUTHS[given.lower() or "true"] if is_flag else float(given)
            except (KeyError, ValueError):
                wanted = "true or false" if is_flag else "a number from 0 to 1"
                raise InputError(f"{name} must be {wanted}, not {given!r:.80}.") from None
        return options
