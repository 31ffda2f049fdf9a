"""The site as uvicorn runs it. A request is read whole before a thread sees it, so a slow line holds only a socket."""

import asyncio
import json
import os
from pkgutil import resolve_name
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from builder.serving.processes import end_with_the_parent

THREADS = 40  # Programs that wait for long work hold some of them.
SILENCE = 60  # Seconds, after which an upload is given up.
# A browser shows our refusal only if its upload is read to the end. What is far too large is cut off at once.
READ_TO_THE_END = 30_000_000


async def refuse(send: Any, status: int, message: str) -> None:
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"error": message}).encode()})


async def body_of(receive: Any) -> tuple[bytes, int]:
    """With its length. Of one that is too large to be taken, only the length is kept."""
    parts, length = [], 0
    while length <= READ_TO_THE_END:
        message = await asyncio.wait_for(receive(), SILENCE)
        if message["type"] == "http.disconnect":
            raise TimeoutError
        length += len(message["body"])
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            parts.append(message["body"])
        if not message["more_body"]:
            break
    return b"".join(parts), length


def application() -> Any:
    end_with_the_parent()
    site: Any = WSGIMiddleware(resolve_name(os.environ["MUSTER_WSGI"]), workers=THREADS)
    too_large = f"That is too large. The limit is {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."

    async def whole_requests(scope: Any, receive: Any, send: Any) -> None:
        if int(dict(scope["headers"]).get(b"content-length", 0)) > READ_TO_THE_END:
            await refuse(send, 413, too_large)
            return
        try:
            body, length = await body_of(receive)
        except TimeoutError:
            await refuse(send, 408, "Only a part of that arrived, so nothing was changed.")
            return

        async def all_at_once() -> dict[str, Any]:
            return {"type": "http.request", "body": body, "more_body": False}

        headers = [pair for pair in scope["headers"] if pair[0] not in (b"content-length", b"transfer-encoding")]
        headers.append((b"content-length", str(length).encode()))
        await site(scope | {"headers": headers}, all_at_once, send)

    return whole_requests
