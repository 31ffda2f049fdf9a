"""What a browser brings when its player signs in. Its things move, and its cards and models are copied."""

from pydantic import BaseModel

from rosters.engine.roster import RosterError
from rosters.imports.kind import SAME, Comparison, Kind, Offer, State
from rosters.imports.kinds import cards, miniatures
from rosters.models import CardSet, KeptThing, Owner, SharedThing
from rosters.owners import holdings, recovery


class Whereabouts(BaseModel):
    title: str
    in_browser: bool
    in_account: bool
    version: str = ""


def offers_of(browser: Owner) -> list[Offer]:
    offers = []
    for thing in holdings.things_of(browser):
        title = f"{thing.NOUN.capitalize()}: {thing.caption}"
        moved = Whereabouts(title=title, in_browser=False, in_account=True)
        offers.append(Offer(Holdings, f"{browser.pk}/{thing._meta.model_name}/{thing.pk}", moved))
    for card in browser.cards.order_by("pk"):
        offers.append(Offer(cards.Cards, cards.key_of(card.game, card.faction, card.model), cards.record_of(card)))
    offers += [miniatures.offer_of(miniatures.record_of(row)) for row in browser.miniatures.order_by("pk")]
    if browser.recovery_digest:
        code = Whereabouts(title="The recovery code that was made here", in_browser=False, in_account=True)
        offers.append(Offer(RecoveryCode, str(browser.pk), code))
    return offers


class Moves(Kind[Whereabouts]):
    """Such a thing is always somewhere, so an undo puts it back and never removes it."""

    record = Whereabouts

    def title(self, record: Whereabouts) -> str:
        return record.title

    def if_new(self, key: str, offered: Whereabouts) -> Comparison:
        return SAME  # It was deleted a moment ago.

    def remove(self, key: str) -> None:
        raise RosterError("It is no longer there.")

    def opens_the_account(self, what: str) -> Comparison:
        """On a shared device it may be somebody else's, so it starts ticked only for a new account."""
        return Comparison(State.NEW, [what], is_ticked=not holdings.has_something_to_lose(self.owner))


class Holdings(Moves):
    NAME, ONE, MANY = "holding", "thing from this browser", "things from this browser"
    HEADING = "In this browser"

    def find(self, key: str) -> tuple[Owner | None, KeptThing | None]:
        browser, kind, thing = key.split("/")
        return Owner.objects.filter(pk=browser).first(), holdings.kinds()[kind]._default_manager.filter(
            pk=thing
        ).first()

    def here(self, key: str) -> Whereabouts | None:
        browser, thing = self.find(key)
        if browser is None or thing is None:
            return None
        in_browser, in_account = (holdings.has_part_in(one, thing) for one in (browser, self.owner))
        return Whereabouts(title="", in_browser=in_browser, in_account=in_account)

    def compare(self, key: str, here: Whereabouts, offered: Whereabouts) -> Comparison:
        browser, thing = self.find(key)
        if thing is None or not here.in_browser or (here.in_account and not thing.is_owned_by(browser)):
            return SAME
        if isinstance(thing, CardSet):
            return self.opens_the_account("Whoever has this link will see the cards of your account.")
        return Comparison(State.NEW, is_ticked=True)

    def put(self, key: str, record: Whereabouts) -> None:
        browser, thing = self.find(key)
        assert browser and thing
        if not record.in_browser:
            holdings.move(thing, browser, self.owner)
            return
        holdings.move(thing, self.owner, browser)
        if record.in_account and isinstance(thing, SharedThing):
            thing.members.add(self.owner)


class RecoveryCode(Moves):
    NAME, ONE, MANY = "recovery-code", "recovery code", "recovery codes"
    HEADING = "Recovery code"

    def here(self, key: str) -> Whereabouts | None:
        browser, account = Owner.objects.filter(pk=key).first(), Owner.objects.get(pk=self.owner.pk)
        if browser is None:
            return None
        in_browser, in_account = bool(browser.recovery_digest), bool(account.recovery_digest)
        return Whereabouts(
            title="", in_browser=in_browser, in_account=in_account, version=recovery.version_of_code(account)
        )

    def compare(self, key: str, here: Whereabouts, offered: Whereabouts) -> Comparison:
        if here.in_account or not here.in_browser:
            return SAME
        return self.opens_the_account("Whoever has this code will be able to open your account.")

    def put(self, key: str, record: Whereabouts) -> None:
        browser = Owner.objects.get(pk=key)
        if record.in_account:
            recovery.move_code(browser, self.owner)
        else:
            recovery.move_code(self.owner, browser)
