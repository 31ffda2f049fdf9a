"""Checking, storing and finishing lists."""

from typing import Any

from django.http import Http404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from builder.api.base import Error, bearer
from builder.common import rates
from builder.common.links import absolute
from rosters.engine.actions import Edit
from rosters.engine.finish import finish
from rosters.engine.report import Report
from rosters.engine.trim import trim
from rosters.events.lists import look_up
from rosters.formats.answer import Answer, answer
from rosters.formats.lookup import unit_ids, units_called
from rosters.formats.reading import read
from rosters.formats.roster_json import RosterDocument, file_data
from rosters.formats.text_writer import write_text
from rosters.lists import store
from rosters.models import Revision, RosterQuerySet, StoredRoster
from rosters.owners import access, recovery
from rosters.rulesets.games import library

EXAMPLE = "Game: Star Breach\nFaction: Legion of Mankind\n\nSergeant: Bolt Rifle\n3x Private: Bolt Rifle\n"
TAKES_A_LIST: dict[str, Any] = {
    "request": {"text/plain": OpenApiTypes.STR, "application/json": RosterDocument},
    "examples": [OpenApiExample("A text list", EXAMPLE, media_type="text/plain", request_only=True)],
}
REFUSALS = {400: Error, 411: Error, 413: Error, 429: Error, 503: Error}
KEY: Any = [{"key": []}]
IF_MATCH = OpenApiParameter("If-Match", location="header", description="The ETag that you last saw.")
ETAG = OpenApiParameter("ETag", location="header", response=[200, 201], description="Names this version.")


class Listed(Answer):
    roster: RosterDocument
    text: str = Field(description="The roster as a text list.")


class Stored(Listed):
    id: str
    share_url: str


class Created(Stored):
    edit_url: str
    key: str = Field(description="Send it as `Authorization: Bearer <key>` to change or delete the roster.")


class Proposal(Listed):
    kind: str
    why: str


class Completions(BaseModel):
    proposals: list[Proposal] = Field(
        description="Up to three, best first. Completions are legal; a trim is within the limit."
    )
    obstacles: list[str] = Field(description="Why there are none, or why they fall short.")


def sent(request: Request) -> Report:
    return read(library(), request.body, look_up=look_up).report


def listed(report: Report) -> dict[str, Any]:
    return answer(report).model_dump() | {"roster": file_data(report), "text": write_text(report)}


def etag(revision: Revision) -> str:
    return f'"{revision.number}"'


def stored(request: Request, revision: Revision, report: Report, status: int = 200, **more: str) -> Response:
    url = absolute(request, revision.roster.get_absolute_url())
    data = {"id": revision.roster_id, "share_url": url, **more, **listed(report)}
    return Response(data, status, headers={"ETag": etag(revision)})


class Check(APIView):
    @extend_schema(operation_id="check", responses={200: Answer, **REFUSALS}, **TAKES_A_LIST)
    def post(self, request: Request) -> Response:
        """Judges a list, and stores nothing."""
        return Response(answer(sent(request)).model_dump())


class Finish(APIView):
    @extend_schema(
        operation_id="finish",
        parameters=[
            OpenApiParameter("without", many=True, explode=True, description="Units not to add."),
            OpenApiParameter("against", description="The share link of a list to build against."),
            OpenApiParameter("trim", bool, description="Cut a list that is over its limit. Named units are spared."),
            OpenApiParameter("keep", many=True, explode=True, description="Units not to cut."),
        ],
        responses={200: Completions, **REFUSALS},
        **TAKES_A_LIST,
    )
    def post(self, request: Request) -> Response:
        """Proposes legal completions that keep every choice, and stores nothing."""
        report = sent(request)
        rates.spend(request, "finished lists")
        asked = request.query_params
        against = look_up(asked["against"]) if asked.get("against") else None
        if asked.get("trim", "").lower() in ("true", "1", "yes") and report.total > report.roster.limit:
            finished = trim(report, units_called(report, asked.getlist("keep")), against)
        else:
            finished = finish(report, unit_ids(report.shelf, asked.getlist("without")), against=against)
        proposals = [listed(one) | why._asdict() for one, why in zip(finished.proposals, finished.reasons, strict=True)]
        return Response({"proposals": proposals, "obstacles": finished.obstacles})


class Rosters(APIView):
    @extend_schema(
        operation_id="create_roster", parameters=[ETAG], responses={201: Created, **REFUSALS}, **TAKES_A_LIST
    )
    def post(self, request: Request) -> Response:
        """Stores a list, legal or not."""
        rates.spend(request, "new rosters")
        report = sent(request)
        revision = store.create(report, None, "Imported the list")
        roster = revision.roster
        return stored(request, revision, report, 201, edit_url=absolute(request, roster.secret_link()), key=roster.key)


class OneRoster(APIView):
    def is_owners(self, request: Request, roster: StoredRoster) -> bool:
        key = bearer(request)
        if recovery.CODE.fullmatch(key):
            return roster.is_owned_by(rates.owner_with_code(request, key))
        return roster.recovery_key_fits(key)

    def unlocked(self, request: Request, roster_id: str) -> RosterQuerySet:
        roster = access.readable(roster_id).roster
        if not (roster.key_fits(bearer(request)) or self.is_owners(request, roster)):
            raise Http404
        return StoredRoster.objects.live().filter(pk=roster.pk, key=roster.key)

    @extend_schema(operation_id="read_roster", parameters=[ETAG], responses={200: Stored, 404: Error, **REFUSALS})
    def get(self, request: Request, roster_id: str) -> Response:
        """Anyone with the id may read a roster."""
        revision = access.readable(roster_id)
        return stored(request, revision, store.report_of(revision))

    @extend_schema(
        operation_id="replace_roster",
        auth=KEY,
        parameters=[IF_MATCH, ETAG],
        responses={200: Stored, 404: Error, 412: Error, **REFUSALS},
        **TAKES_A_LIST,
    )
    def put(self, request: Request, roster_id: str) -> Response:
        """Replaces a roster. The old one stays in its history."""
        rosters = self.unlocked(request, roster_id)
        edit = Edit(sent(request).roster, "Replaced through the API")
        wanted = [tag.strip().removeprefix("W/") for tag in request.headers.get("If-Match", "*").split(",")]
        step = store.only_if(store.editing(lambda _: edit), lambda now: "*" in wanted or etag(now) in wanted)
        try:
            saved = store.save(rosters, step)
        except store.Stale as error:
            return Response({"error": str(error)}, 412)
        return stored(request, saved.revision, saved.report)

    @extend_schema(operation_id="delete_roster", auth=KEY, responses={204: None, 403: Error, 404: Error, **REFUSALS})
    def delete(self, request: Request, roster_id: str) -> Response:
        """Deletes a roster. Its owner can bring it back for 30 days."""
        for roster in self.unlocked(request, roster_id):
            if not (roster.key_may_delete or self.is_owners(request, roster)):
                return Response({"error": "A guest cannot delete this roster. Send its owner’s recovery code."}, 403)
            store.delete(roster)
        return Response(status=204)
