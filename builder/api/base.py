"""What every API route shares: JSON answers, and errors of one shape."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.http import Http404
from pydantic import BaseModel, ValidationError
from rest_framework.exceptions import APIException
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from rosters.formats.roster_json import refusal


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


Body = TypeVar("Body", bound=BaseModel)


def body_of(request: Request, kind: type[Body], what: str) -> Body:
    try:
        return kind.model_validate_json(request.body)
    except ValidationError as error:
        raise refusal(error, what) from None


def bearer(request: Request) -> str:
    scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
    return sent.strip() if scheme.lower() == "bearer" else ""
