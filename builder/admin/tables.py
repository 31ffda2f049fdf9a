"""The admin's pages for each kind of thing. Staff read and remove; they edit nothing, and see no key."""

from itertools import islice
from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from rosters.admin import removal
from rosters.admin.finding import found_by, photos_of
from rosters.feedback import store as feedback_store
from rosters.models import (
    Battle,
    Club,
    Event,
    EventEntry,
    Feedback,
    KeptThing,
    Owner,
    Photo,
    StoredRoster,
    StoredRuleset,
)
from rosters.owners import holdings

MOST_LINKS = 200
WHAT_GOES: dict[type[Model], str] = {
    Photo: "It leaves every page, card and download, and cannot come back as it is. Another crop of it can.",
    StoredRoster: "Its links stop working. Copies of it stay, frozen ones and those in battles too. See its owner.",
    Owner: "Their account goes, with these things. Of one that others own or play in, only their name goes.",
    EventEntry: "Their name, notes, photos, posts and warband go. Their results stay, as the standings rest on them.",
    Event: "Its rounds and standings go. Players keep their own lists and battles.",
    Club: "Its members, ratings and lists go. Its events stay with their organisers.",
    Battle: "It goes for all who played it. An event or a club keeps its result.",
    StoredRuleset: "Its page goes. Rosters that use it keep the rules that they have.",
}


def admin_url(thing: Model) -> str:
    return reverse(f"admin:rosters_{thing._meta.model_name}_change", args=[thing.pk])


def name_of(thing: Model) -> str:
    if isinstance(thing, Owner):
        return f"The account {thing.user}" if thing.user else f"{thing}, who has no account"
    return f"{thing.NOUN.capitalize()}: {thing.caption}" if isinstance(thing, KeptThing) else f"Photo {thing.pk}"


def link_to(thing: Model) -> str:
    return format_html('<a href="{}">{}</a>', admin_url(thing), name_of(thing))


def links_to(things: Any) -> str:
    return format_html_join("", "<div>{}</div>", ([link_to(one)] for one in islice(things, MOST_LINKS))) or "None"


def picture(photo: Photo, height: int) -> str:
    source = reverse("photo", args=[photo.pk])
    return format_html('<a href="{}"><img src="{}" height="{}" alt="A photo"></a> ', admin_url(photo), source, height)


class ReadAndRemove(admin.ModelAdmin):  # type: ignore[type-arg]
    actions: Any = None
    show_full_result_count = False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class VisitorsThings(ReadAndRemove):
    delete_confirmation_template = "remove.html"

    @admin.display(description="What")
    def what(self, thing: Model) -> str:
        return name_of(thing)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """In our words, since Django's list would name rows that stay."""
        thing, words = objs[0], WHAT_GOES.get(self.model, "Its links stop working.")
        with_it = links_to(holdings.things_of(thing)) if isinstance(thing, Owner) else ""
        return [name_of(thing), words, with_it], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Model) -> None:
        removal.remove(obj)


class KeptThings(VisitorsThings):
    list_display = ["what", "id"]
    fields = ["what", "page", "owned_by", "joined_by", "pictures"]
    view_on_site = False

    def page(self, thing: Any) -> str:
        return format_html('<a href="{0}">{0}</a>', thing.get_absolute_url())

    def owned_by(self, thing: KeptThing) -> str:
        return link_to(thing.owner) if thing.owner else "Nobody"

    def joined_by(self, thing: Any) -> str:
        members = thing.members.exclude(pk=thing.owner_id) if hasattr(thing, "members") else ()
        return links_to(members) if members else "Nobody else"

    @admin.display(description="Photos")
    def pictures(self, thing: KeptThing) -> str:
        return format_html_join("", "{}", ([picture(one, 120)] for one in photos_of(thing)[:MOST_LINKS])) or "None"


class Photos(VisitorsThings):
    list_display = ["small", "created"]
    list_display_links = None
    ordering = ["-created"]
    fields = ["large", "created", "shown_in"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Photo]:
        return Photo.objects.exclude(jpeg=b"").defer("jpeg").order_by("-created")

    @admin.display(description="Photo")
    def small(self, photo: Photo) -> str:
        return picture(photo, 120)

    @admin.display(description="Photo")
    def large(self, photo: Photo) -> str:
        return picture(photo, 300)

    def shown_in(self, photo: Photo) -> str:
        return links_to([*photo.rosters.all(), *photo.copies.all(), *photo.libraries.all()])


class Owners(VisitorsThings):
    list_display = ["what", "seen"]
    search_fields = ["user__username"]
    fields = ["what", "seen", "things"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff and not (obj and obj.user and obj.user.is_staff)

    def things(self, owner: Owner) -> str:
        return links_to(holdings.things_of(owner))


class Reports(ReadAndRemove):
    list_display = ["subject", "kind", "says", "created", "is_done"]
    list_filter = ["is_done", "kind"]
    ordering = ["is_done", "-created"]
    fields = ["kind", "subject", "words", "reported_page", "to_remove", "data_version", "created", "is_done"]
    actions = ["mark_done"]

    def says(self, report: Feedback) -> str:
        return Truncator(report.words).chars(80)

    def reported_page(self, report: Feedback) -> str:
        return format_html('<a href="{0}">{0}</a>', report.page)

    @admin.display(description="To remove it or a photo")
    def to_remove(self, report: Feedback) -> str:
        thing = found_by(report.page)
        return link_to(thing) if thing else "There is nothing to remove."

    @admin.action(description="Mark as dealt with")
    def mark_done(self, request: HttpRequest, reports: QuerySet[Feedback]) -> None:
        feedback_store.mark_done(reports)


ADMINS: dict[type[Model], type[ReadAndRemove]] = {Feedback: Reports, Photo: Photos, Owner: Owners}
ADMINS |= dict.fromkeys(holdings.kinds().values(), KeptThings)
