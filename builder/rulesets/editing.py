"""Changing a ruleset with forms, or as text."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from builder.common.forms import LenientForm, Number, Sent, Text
from builder.common.links import absolute
from builder.common.pages import show
from builder.owners.entering import opened_by_key
from builder.owners.visitors import owner_of
from builder.rulesets.forms import AboutForm, EntryForm
from builder.rulesets.saving import RulesetPage, amend, opened, save
from factions import reference
from factions.catalogue import Catalogue, Entry, Faction
from factions.rulesets.loading import tidy
from factions.rulesets.text import RulesetError
from rosters.engine.roster import RosterError
from rosters.formats.decoding import as_text
from rosters.models import RulesetVersion, StoredRuleset
from rosters.owners import access
from rosters.owners.saves import Clash
from rosters.rulesets import entry_changes, versions
from rosters.rulesets.amending import Draft
from rosters.rulesets.differences import by_faction

SHARED = "shared-by-all"
VERSIONS_SHOWN = 100


class TakeBackForm(LenientForm):
    place = Text()  # Of a change, as JSON.


class TextForm(LenientForm):
    text = Text()
    file = Sent(widget=forms.FileInput)
    seen = Number()


@dataclass
class EditPage(RulesetPage):
    TEMPLATE = "rulesets/edit.jinja"

    form: AboutForm
    changes: list[tuple[str, list[tuple[str, str]]]]  # By faction: each one's words and place.
    has_shared: bool
    history: Iterable[RulesetVersion]
    is_owner: bool
    stored: StoredRuleset
    link: str


@dataclass
class EntriesPage(RulesetPage):
    TEMPLATE = "rulesets/entries.jinja"

    faction: Faction | None
    sections: Sequence[tuple[str, list[reference.Described]]]


@dataclass
class EntryPage(RulesetPage):
    TEMPLATE = "rulesets/entry.jinja"

    form: EntryForm
    entry: Entry
    faction: Faction | None
    back: str
    is_copy: bool
    others: int
    printed: reference.Described | None


@dataclass
class TextPage(RulesetPage):
    TEMPLATE = "rulesets/text.jinja"

    text: str
    error: str
    line: int
    quoted: list[str]


def say_broken(request: HttpRequest, error: RulesetError) -> None:
    messages.error(request, f"That would break the ruleset, so nothing was changed: {error.problem}")


@require_POST
def take_back(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, _, _ = opened(request, ruleset_id)
    sent = TakeBackForm(request.POST).cleaned_data["place"]

    def change(draft: Draft, catalogue: Catalogue) -> str:
        found = [one for _, changes in by_faction(catalogue) for one in changes if json.dumps(one.place) == sent]
        for one in found:
            entry_changes.take_back(draft, catalogue, one.place)
        return f"Took back: {found[0].words}" if found else ""

    try:
        messages.success(request, amend(request, version, change).label)
    except RulesetError as error:
        say_broken(request, error)
    return redirect("edit-ruleset", ruleset_id)


@require_POST
def restore(request: HttpRequest, ruleset_id: str, number: int) -> HttpResponse:
    version, stored, _ = opened(request, ruleset_id)
    old = get_object_or_404(stored.versions, number=number)
    try:
        messages.success(request, save(request, version, lambda _: (old.text, f"Restored version {old.number}")).label)
    except RulesetError as error:
        say_broken(request, error)
    return redirect("edit-ruleset", ruleset_id)


@require_POST
def delete(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    stored = access.owned(StoredRuleset.objects.all(), owner_of(request), ruleset_id)
    versions.delete(stored)
    messages.success(request, f"“{stored.name}” is deleted. Rosters under it keep their rules.")
    return redirect("rulesets")


def save_about(request: HttpRequest, version: RulesetVersion, form: AboutForm) -> None:
    def change(draft: Draft, catalogue: Catalogue) -> str:
        changed, game = form.changes(AboutForm.showing(catalogue)), catalogue.game
        for name in changed.keys() & {"name", "summary"}:
            if changed[name]:
                draft.set((name,), changed[name])
            else:
                draft.drop((name,))
        if changed.keys() & {"size", "sizes"}:
            entry_changes.change_sizes(
                draft, catalogue, changed.get("size", game.size), changed.get("sizes", game.sizes)
            )
        return "Changed the name or sizes"

    amend(request, version, change)
    messages.success(request, "Saved.")


@require_http_methods(["GET", "HEAD", "POST"])
@opened_by_key(StoredRuleset)
def edit(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, stored, catalogue = opened(request, ruleset_id)
    form = AboutForm(request.POST if request.method == "POST" else None, initial=AboutForm.showing(catalogue))
    try:
        if form.is_valid():
            save_about(request, version, form)
            return redirect("edit-ruleset", ruleset_id)
    except Clash as clash:
        form.refuse(clash)
    except RulesetError as error:
        say_broken(request, error)
    page = EditPage(
        catalogue,
        version,
        form=form,
        changes=[(where, [(c.words, json.dumps(c.place)) for c in some]) for where, some in by_faction(catalogue)],
        has_shared=any(not entry.faction for entry in catalogue.entries.values()),
        history=stored.versions.defer("text").order_by("-number")[:VERSIONS_SHOWN],
        is_owner=stored.is_owned_by(owner_of(request)),
        stored=stored,
        link=absolute(request, stored.get_absolute_url()),
    )
    return show(request, page, 400 if form.errors else 200)


@require_safe
def entries(request: HttpRequest, ruleset_id: str, faction: str) -> HttpResponse:
    version, _, catalogue = opened(request, ruleset_id)
    found = catalogue.factions.get(faction)
    if found is None and faction != SHARED:
        raise Http404
    listed = [
        *(found.fielded if found else ()),
        *(e for e in catalogue.entries.values() if e.faction == (found.id if found else "")),
    ]
    return show(request, EntriesPage(catalogue, version, found, reference.sections(catalogue, dict.fromkeys(listed))))


@require_http_methods(["GET", "HEAD", "POST"])
def entry(request: HttpRequest, ruleset_id: str, entry_id: str) -> HttpResponse:
    version, stored, catalogue = opened(request, ruleset_id)
    # What the player changed is told by the version that the form showed, so that two editors lose nothing.
    seen = stored.versions.filter(number=TextForm(request.POST).cleaned_data["seen"]).first()
    catalogue = versions.catalogue(seen) if seen else catalogue
    found = catalogue.entries.get(entry_id)
    if found is None:
        raise Http404
    (shown,) = entry_changes.values_of(catalogue, [found])
    form = EntryForm(request.POST if request.method == "POST" else None, catalogue, found, shown)
    is_copy, others = "copy" in request.GET, entry_changes.namesakes(catalogue, found)

    back = reverse("ruleset-entries", args=[ruleset_id, found.faction or SHARED])

    def change(draft: Draft, now: Catalogue) -> str:
        if entry_id not in now.entries:
            raise RosterError(f"{shown.name} has been taken out of the ruleset meanwhile.")
        if is_copy:
            entry_changes.copy_entry(draft, now, now.entries[entry_id], form.values())
            return f"Added {form.values().name}"
        (stored_values,) = entry_changes.values_of(now, [now.entries[entry_id]])
        form.changes(EntryForm.showing(stored_values))  # It refuses a clash.
        for one in [found, *(others if form.cleaned_data["everywhere"] else ())]:
            entry_changes.change_entry(draft, now, one, shown, form.values())
        return f"Changed {form.values().name}"

    if form.is_valid():
        try:
            saved = amend(request, version, change)
            messages.success(request, f"{saved.label}." if saved.pk != version.pk else "Nothing was changed.")
            return redirect(back)
        except (RulesetError, RosterError) as error:
            form.refuse(error)
    if is_copy and not form.is_bound:
        form.initial.update(name="", banned=False, cap=None)
    book = entry_changes.book_of(catalogue)
    page = EntryPage(
        catalogue,
        seen or version,
        form=form,
        entry=found,
        faction=catalogue.factions.get(found.faction),
        back=back,
        is_copy=is_copy,
        others=len(others),
        printed=reference.described(book, book.entries[entry_id]) if book and entry_id in book.entries else None,
    )
    return show(request, page, 400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def as_yaml(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    version, _, catalogue = opened(request, ruleset_id)
    sent, text, error, line = TextForm(request.POST, request.FILES).cleaned_data, version.text, "", 0

    def change(current: RulesetVersion) -> tuple[str, str]:
        if current.number != sent["seen"] and current.text != tidy(text):
            raise versions.Overtaken(
                f"Version {current.number} ({current.label}) was saved while you wrote, so nothing was overwritten. "
                "Your text is below. Save again to replace that version."
            )
        return text, "Uploaded a file" if sent["file"] else "Changed the text"

    if request.method == "POST":
        try:
            text = sent["text"]
            text = as_text(sent["file"].read()) if sent["file"] else text
            messages.success(request, f"Saved as version {save(request, version, change).number}.")
            return redirect("ruleset-text", ruleset_id)
        except (RulesetError, RosterError) as refusal:
            error, line = str(refusal), getattr(refusal, "line", 0)
    text = tidy(text)
    quoted = text.split("\n")[line - 1 : line] if line else []
    return show(request, TextPage(catalogue, version, text, error, line, quoted), 400 if error else 200)
