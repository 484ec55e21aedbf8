"""The routes of the server."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from importlib.resources import files

from fastapi import FastAPI, Response
from pydantic_core import to_json
from starlette.routing import Route
from starlette.types import ASGIApp

from roughexpert.inference.streams import Detail
from roughexpert.publish.server import MAX_BYTES, replies
from roughexpert.publish.server.editions import Edition, Shelf
from roughexpert.publish.server.endpoint import Endpoint
from roughexpert.publish.server.guard import Confined, Guard
from roughexpert.publish.server.schema import openapi
from roughexpert.runtime.files import PathLike

SMALL_CASE = 16_000
MEDIA_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


def create_app(path: PathLike, *, hosts: Collection[str] | None = (), max_bytes: int = MAX_BYTES) -> ASGIApp:
    """The API and the consultation page for a knowledge base's file, which is watched while the app runs.

    It answers under loopback names and `hosts`, or under any name if that is None.
    """
    shelf = Shelf(path)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with shelf.watched():
            yield

    def describe(reply: Callable[[Edition], object]) -> Callable[[], Response]:
        def respond() -> Response:
            edition = shelf.edition
            content = to_json(reply(edition), inf_nan_mode="null")
            return Response(content, media_type="application/json", headers={"roughexpert-version": edition.version})

        return respond

    options = ("min_confidence", *Detail._fields)
    posts = {
        "/diagnose": Endpoint(shelf, replies.one_case, max_bytes, options, inline=SMALL_CASE),
        "/diagnose/batch": Endpoint(shelf, replies.batch, max_bytes, options),
        "/consult": Endpoint(shelf, replies.consultation, max_bytes),
        "/consult/cautions": Endpoint(shelf, replies.cautions, max_bytes),
    }
    # FastAPI's own schema would not know the attributes, and its documentation pages load scripts from elsewhere.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.router.routes += [Route(route, endpoint, methods=["POST"]) for route, endpoint in posts.items()]
    app.add_api_route("/health", describe(lambda edition: replies.health(shelf, edition)), methods=["GET", "HEAD"])
    app.add_api_route("/questions", describe(replies.questions))
    app.add_api_route("/openapi.json", describe(openapi))
    for folder in ("consultation", "shared"):
        for file in files("roughexpert.publish").joinpath("web", folder).iterdir():
            if media_type := MEDIA_TYPES.get(file.name.rpartition(".")[2]):
                route = "/" if file.name == "index.html" else f"/{folder}/{file.name}"
                app.add_api_route(route, _constant(file.read_bytes(), media_type))
    app.add_middleware(Confined)
    return Guard(app, hosts)


def _constant(content: bytes, media_type: str) -> Callable[[], Response]:
    return lambda: Response(content, media_type=media_type)
