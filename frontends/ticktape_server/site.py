"""Serves the browser app's files from memory."""

import gzip
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ticktape.scores.protocol import Code, RefusalError

_TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".txt": "text/plain",
}
_FOR_GOOD = "public, max-age=31536000, immutable"


def site_routes(site: Mapping[str, bytes]) -> APIRouter:
    """Files in folders never change: a new build has folders of other names."""
    routes = APIRouter()
    packed = cache(lambda path: gzip.compress(site[path], mtime=0))

    @routes.api_route("/app", methods=["GET", "HEAD"])
    def get_folder() -> Response:
        return RedirectResponse("app/")

    @routes.api_route("/app/{path:path}", methods=["GET", "HEAD"])
    def get_file(request: Request, path: str) -> Response:
        path = path or "index.html"
        if path not in site:
            raise RefusalError(Code.NOT_FOUND, "the app has no such file")
        headers = {
            "Cache-Control": _FOR_GOOD if "/" in path else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        suffix = PurePosixPath(path).suffix
        if suffix in _TEXT_TYPES and "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
            return Response(packed(path), 200, headers, _TEXT_TYPES[suffix])
        other = "image/png" if suffix == ".png" else "application/octet-stream"
        return Response(site[path], 200, headers, _TEXT_TYPES.get(suffix, other))

    return routes
