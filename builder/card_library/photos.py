"""Photos that come with a card's form."""

from django.conf import settings
from django.http import HttpRequest, QueryDict

from builder.common import rates
from builder.owners.visitors import ensure_owner
from rosters.engine.roster import RosterError
from rosters.photos import store as photo_store
from rosters.photos.images import of_a_card

SIDES = {"front": "Photo of the front", "back": "Photo of the back"}


def take_photo(request: HttpRequest, field: str) -> str:
    if not settings.PHOTOS:
        raise RosterError("This site takes no photos.")
    rates.spend(request, "photos")
    photo_id = photo_store.take(of_a_card(request.FILES.getlist(field)[0].read()))
    photo_store.keep_for_cards(ensure_owner(request), [photo_id])
    return photo_id


def sent_with_photos(request: HttpRequest) -> QueryDict | None:
    """Without script the files come with the form, which then gets their ids as it does from the script."""
    if request.method != "POST":
        return None
    sent = request.POST.copy()
    for side in SIDES:
        if f"file-{side}" in request.FILES:
            sent[f"photo-{side}"] = take_photo(request, f"file-{side}")
    return sent
