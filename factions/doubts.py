"""What is probably a slip in a game, but does no harm: it loads, with a warning."""

from collections.abc import Iterator

from factions.catalogue import Entry
from factions.mistakes import Places, kinds_of_dice
from factions.names import did_you_mean
from factions.schema import ValueSpec
from factions.specs import Specs
from factions.vocabulary import Vocabulary

READ_BY_MUSTER = {"health", "orders", "specials", "vp", "appeal"}
READ_IN_BATTLE = {"bounty", "recycles", "extra_turn", "special", "scenery", "closes", "joins"}


def unread_values(specs: Specs, words: Vocabulary) -> Iterator[str]:
    files = (*specs.shared, *specs.factions)
    values = [(file.path, name, value) for file in files for name, value in file.spec.values.items()]
    read = (
        words.read
        | READ_BY_MUSTER
        | READ_IN_BATTLE
        | {name for _, name, v in values if isinstance(v, ValueSpec) and v.show}
    )
    for path, name, _ in values:
        if name not in read:
            yield f"{path}: values.{name}: nothing reads this value.{did_you_mean(name, read)}"


def about_entry(entry: Entry, odds: str) -> Iterator[str]:
    known = kinds_of_dice().get(odds, [])
    for name in sorted(entry.odds.keys() - set(known)):
        yield f"the game's dice read no odds '{name}'.{did_you_mean(name, known)}"
    for inner in dict.fromkeys([*entry.starts, *(grant.entry for grant in entry.summons)]):
        if not inner.is_unit:
            yield f"'{inner.id}' is gear, and stands where a unit should"
    if entry.kind == "squad" and not entry.starts:
        yield "a squad needs 'starts', or a new one has no models"


def doubts_about(specs: Specs, words: Vocabulary, places: Places) -> Iterator[str]:
    yield from unread_values(specs, words)
    if cards := specs.game.cards:
        lists = {name for file in (*specs.shared, *specs.factions) for name in file.spec.lists}
        for name in sorted({cards.abilities, cards.keywords} - lists - {None}, key=str):
            yield f"{specs.shared[0].path}: cards: there is no list '{name}'.{did_you_mean(str(name), lists)}"
    models = {entry.id for entry in places if entry.kind == "model"}
    for name in sorted(set(specs.game.sparring) - models):
        yield f"{specs.shared[0].path}: sparring: there is no model '{name}'.{did_you_mean(name, models)}"
    for entry, (path, place) in places.items():
        yield from (f"{path}: {place}: {doubt}" for doubt in about_entry(entry, specs.game.odds))
