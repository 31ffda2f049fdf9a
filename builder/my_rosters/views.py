"""The list, with its bin and frozen copies, and duplicating a roster."""

from dataclasses import dataclass, replace

from django.contrib import messages
from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common import rates
from builder.common.pages import Page, RosterPage, show
from builder.common.roster_urls import RosterUrls
from builder.my_rosters.forms import PlaceForm
from builder.my_rosters.summaries import Summary, matching, newest_first, summary
from builder.owners.visitors import owner_of, visitor
from factions.catalogue import Catalogue
from factions.names import in_order, key
from rosters.engine import bounds
from rosters.engine.evaluate import reevaluate
from rosters.lists import store
from rosters.models import BIN_DAYS, Battle, BattleSide, FrozenCopy, Owner, Revision, RosterQuerySet, StoredRoster
from rosters.owners import access
from rosters.owners.holdings import things_of
from rosters.rulesets.games import library

PER_PAGE = 30
BATTLES_PER_PAGE = 10
NAMES = Prefetch("sides", BattleSide.objects.only("battle", "name").order_by("number"))


@dataclass
class MyRostersPage(Page):
    TEMPLATE = "my_rosters/my_rosters.jinja"

    owner: Owner | None
    has_any: bool
    page: "Paged[Revision]"
    rosters: list[Summary]
    just_deleted: list[Summary]
    bin: "Paged[Revision]"
    deleted: list[Summary]
    frozen: "Paged[FrozenCopy]"
    battles: "Paged[Battle]"
    bin_days: int
    games: list[Catalogue]
    query: str
    game: str
    folder: str
    folders: list[str]
    username: str
    is_signed_in: bool
    has_left_behind: bool


@dataclass
class FolderPage(RosterPage):
    TEMPLATE = "my_rosters/folder.jinja"

    folder: str
    folders: list[str]


def folders_of(rosters: RosterQuerySet) -> list[str]:
    return sorted(rosters.exclude(folder="").values_list("folder", flat=True).distinct(), key=in_order)


@require_safe
def my_rosters(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request)
    mine = StoredRoster.objects.held_by(owner).live()
    place = PlaceForm(request.GET).cleaned_data
    query, game = place["q"], place["game"]
    folders = folders_of(mine)
    folder = place["folder"] if place["folder"] in folders else ""
    filed = mine.filter(folder=folder) if folder else mine
    found = matching(filed, query, game) if query or game else newest_first(filed)
    page = Paginator(found, PER_PAGE).get_page(place["page"])
    binned = newest_first(StoredRoster.objects.owned_by(owner).in_the_bin(timezone.now())).order_by("-roster__deleted")
    deleted = Paginator(binned, PER_PAGE).get_page(request.GET.get("bin"))
    copies = FrozenCopy.objects.owned_by(owner).order_by("-created").only("title", "created", "owner")
    battles = Battle.objects.held_by(owner).order_by("-created").defer("rules").prefetch_related(NAMES)
    who = visitor(request)
    shown = MyRostersPage(
        owner=owner,
        has_any=bool(page) or mine.exists(),
        page=page,
        rosters=[summary(revision) for revision in page],
        just_deleted=[summary(one) for one in deleted if one.roster_id == request.GET.get("deleted")],
        bin=deleted,
        deleted=[summary(revision) for revision in deleted],
        frozen=Paginator(copies, PER_PAGE).get_page(request.GET.get("frozen")),
        battles=Paginator(battles, BATTLES_PER_PAGE).get_page(request.GET.get("battles")),
        bin_days=BIN_DAYS,
        games=library().games,
        query=query,
        game=game,
        folder=folder,
        folders=folders,
        username=request.user.get_username(),
        is_signed_in=who.is_signed_in,
        has_left_behind=who.left_behind is not None and any(things_of(who.left_behind)),
    )
    return show(request, shown)


@require_POST
def duplicate(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision = access.editable(owner, roster_id)
    report = store.report_of(revision)
    rates.spend(request, "new rosters")
    name = f"{report.title[: bounds.NAME - 7]} (copy)"
    copy = store.create(reevaluate(report, replace(report.roster, name=name)), owner, f"Copied from {report.title}")
    store.put_in_folder(copy.roster, revision.roster.folder)
    if request.POST.get("then") == "edit":
        messages.success(request, f"This is your new copy. “{report.title}” has not changed.")
        return redirect("edit", copy.roster_id)
    messages.success(request, f"Made “{name}”.")
    return redirect("my-rosters")


@require_http_methods(["GET", "HEAD", "POST"])
def folder(request: HttpRequest, roster_id: str) -> HttpResponse:
    owner = owner_of(request)
    revision, folders = access.editable(owner, roster_id), folders_of(StoredRoster.objects.live().held_by(owner))
    if request.method == "POST":
        typed = request.POST.get("folder", "")
        store.put_in_folder(revision.roster, next((name for name in folders if key(name) == key(typed)), typed))
        return redirect("my-rosters")
    return show(request, FolderPage(store.report_of(revision), RosterUrls(roster_id), revision.roster.folder, folders))
