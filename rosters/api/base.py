"""What every API route shares: JSON answers, and errors of one shape."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404
from pydantic import BaseModel
from rest_framework.exceptions import APIException
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response


class Error(BaseModel):
    error: str


class AlwaysJson(BaseContentNegotiation):
    """Bodies are told apart by their content, and every answer is JSON, so no header can be wrong."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser | None:
        return None

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def one_shape(error: Exception, context: Any) -> Response | None:
    """The framework's own errors. Ours pass on to the site's middleware, which gives them the same shape."""
    if isinstance(error, Http404):
        return Response({"error": "There is nothing at this address, or the key is not its own."}, 404)
    if isinstance(error, APIException):
        return Response({"error": str(error.detail)}, error.status_code)
    return None
