"""A ruleset as a stranger may write it."""

import gc
import random
import weakref

import pytest
import yaml

from factions.library import RULESETS_KEPT
from factions.rulesets.loading import load_ruleset
from factions.rulesets.text import RulesetError
from factions.specs import as_data
from rosters.engine.advice import advise
from rosters.engine.edits import add, new_roster, recruit
from rosters.engine.evaluate import evaluate
from rosters.engine.offers import offers, pickers, unit_offers
from rosters.formats.reading import read_list
from rosters.formats.text_writer import write_text
from rosters.rulesets.games import library
from rosters.sheets.build import build_sheet
from tests.helpers import CLUB, LEGION, check, named, said, stats

OVER = "name: Club\ngame: star-breach\n"
IN_LEGION = OVER + "factions:\n  legion-of-mankind:\n"


def loaded(text):
    return load_ruleset(library(), text)


def under(text, units):
    return read_list(library(), LEGION + units, loaded(text))


def test_prices_new_units_and_bans():
    report = under(CLUB, "Sergeant: Bolt Rifle, Jetpack\n2x Private: Bolt Rifle\nSapper: Bolt Rifle")
    jetpack = library()["star-breach"].entries["legion-of-mankind/jetpack"].cost
    assert report.total == jetpack + 2 * 7 + 9
    assert said(report.problems) == "Sergeant has Jetpack, which these rules ban."
    assert check(LEGION + "Sergeant: Bolt Rifle\n2x Private: Bolt Rifle").total == 16


def test_it_says_what_it_changes_and_marks_it():
    catalogue = loaded(CLUB + "size: 150\nlimits: {specialist-cap: {max: limit / 2}, one-alpha: null}\n")
    assert [change.words for change in catalogue.ruleset.changes] == [
        "The standard size is 150 UC, not 120.",
        "The rule “specialist cap” is changed. Its terms are: at most limit / 2.",
        "The rule “one alpha” does not apply.",
        "Private costs 7 UC, not 8 UC.",
        "Sapper is new among the soldiers: 9 UC, Base 25-32 mm, M 5, I 3, H 8, A 3.",
        "Jetpack is banned.",
    ]
    assert sorted(e.name for e in catalogue.entries.values() if e.is_house_rule) == ["Jetpack", "Private", "Sapper"]
    assert not any(entry.is_house_rule or entry.is_banned for entry in library()["star-breach"].entries.values())


@pytest.mark.parametrize(("count", "verdict"), [(2, "legal"), (3, "illegal")])
def test_a_cap(count, verdict):
    assert (
        under(IN_LEGION + "    caps: {private: 2}", f"Sergeant: Bolt Rifle\n{count}x Private: Bolt Rifle").verdict
        == verdict
    )


def test_a_ban_for_the_whole_game_spares_fixed_gear_and_new_units_avoid_it():
    report = under(OVER + "banned: [bolt-pistol, bolt-rifle]", "Sergeant: Flamethrower\nPrivate: Subcompact Bolt Gun")
    assert said(report.problems) == ""
    newcomer = recruit(named(report, "Private").entry)
    assert newcomer.choices and evaluate(report.catalogue, add(report.roster, "roster", newcomer)).verdict == "legal"


def test_a_stat_is_kept_as_it_is_written():
    report = under(IN_LEGION + "    entries: {soldiers: {private: {stats: {M: +2, I: no}}}}", "Private")
    assert [stats(named(report, "Private"))[name] for name in "MI"] == ["+2", "no"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("name: Club\ngame: star-brech", 2, "Did you mean star-breach?"),
        (OVER + "factions:\n  legion-of-mankid:\n    banned: [jetpack]", 4, "Did you mean legion-of-mankind?"),
        (IN_LEGION + "    banned:\n    - private\n    - jetpak", 7, "Did you mean jetpack?"),
        (IN_LEGION + "    entries:\n      soldiers:\n        privat: {cost: 7}", 7, "Did you mean private?"),
        (IN_LEGION + "    entries:\n      alphas:\n        private: {cost: 7}", 7, "in the list soldiers"),
        (IN_LEGION + "    entries:\n      soldiers:\n        private:\n          cots: 7", 8, "Did you mean cost?"),
        (
            IN_LEGION + "    entries:\n      soldiers:\n        private:\n          cost: -1",
            8,
            "greater than or equal to 0",
        ),
        (IN_LEGION + "    entries:\n      soldiers:\n        private:\n", 7, "list it under banned"),
        (IN_LEGION + "    entries:\n      soldiers:\n", 5, "list it under banned"),
        (IN_LEGION + "    colour: 'red; background: url(x)'", 5, "should match pattern"),
        (
            OVER + "limits:\n  few:\n    max: 3\n    message: No.\n    measure: count(soldeirs)",
            7,
            "Did you mean soldiers?",
        ),
        (OVER + "size: 1\nsize: 2", 4, "stands twice"),
        (OVER + "size: [1\nsizes: {}", 4, "not sound YAML"),
        (OVER + "size: 0x10", 3, "plain number"),
        (OVER + "summary: !!python/object:os.system x", 3, "no YAML tags"),
        (OVER + 'summary: "a\\0b"', 3, "U+0000"),
        (OVER + "odds: ''", 3, "cannot choose the dice"),
        ("game: star-breach", 0, "needs a 'name'"),
        ("Sergeant, and two privates", 0, "not a ruleset"),
    ],
)
def test_a_mistake_has_its_line_and_the_nearest_name(text, line, words):
    with pytest.raises(RulesetError) as refusal:
        loaded(text)
    assert words in str(refusal.value) and refusal.value.line == line and "fixtures" not in str(refusal.value)


def chain(count, link):
    return "".join(link.format(n=n, before=n - 1) for n in range(1, count))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#" * 200_001, "may have 200,000"),
        ("a: " + "[" * 40 + "]" * 40, "nested over 16"),
        ("a0: &a0 [x, x]\n" + chain(30, "a{n}: &a{n} [*a{before}, *a{before}]\n"), "40,000 keys and values"),
        ("a: &a [*a]", "40,000 keys and values"),
        ("a: &a 1\nb: [" + "*a, " * 201 + "]", "200 YAML aliases"),
        ("size: 1000001", "at most 1,000,000"),
        ("entries:\n  skills:\n" + chain(1400, "    s{n}: {{name: S{n}}}\n"), "2,000 entries"),
        ("values:\n  v0: 1\n" + chain(60, "  v{n}: v{before} * v{before}\n"), "steps to work out"),
        ("values:\n  v0: 1\n" + chain(4, "  v{n}: sum(v{before} in roster)\n"), "steps to work out"),
        ("values:\n  v0: 1\n" + chain(3000, "  v{n}: v{before}\n"), "too much work"),
        ("values: {v: '" + "not " * 490 + "1'}", "steps to work out|nested too deeply"),
        (
            "entries:\n  skills:\n    g0: {name: G}\n"
            + chain(50, "    g{n}: {{name: G{n}, grants: [g{before}, g{before}]}}\n"),
            "the limit is 300",
        ),
        ("roster: {starts: {legion-of-mankind/private: 1000000}}", "too much work|the limit is 300"),
        ("entries: {skills: {deadeye-1: {uses: 999}}}", "the limit is 20"),
        ("lists:\n  soldiers:\n    slots:\n" + chain(14, "      s{n}: {{from: weapon}}\n"), "can be filled in"),
        ("limits:\n" + chain(160, "  l{n}: {{measure: total, max: 1, message: Few}}\n"), "the limit is 150"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_past_a_bound_is_refused(text, words):
    with pytest.raises(RulesetError, match=words):
        loaded(OVER + text)


@pytest.mark.parametrize("game", library())
def test_each_of_our_games_is_within_the_bounds(game):
    assert loaded(f"name: Club\ngame: {game}").entries.keys() == library()[game].entries.keys()


def test_a_whole_game_is_never_the_books():
    data = as_data(library().specs("starship-troopers"))
    catalogue = loaded(yaml.safe_dump(data))
    assert (catalogue.id, catalogue.title) == ("own-starship-troopers", "Starship Troopers (a player’s own game)")


def test_a_ruleset_that_is_let_go_leaves_nothing_behind():
    def use(number):
        catalogue = library().load(f"name: Club {number}\ngame: starship-troopers")
        build_sheet(read_list(library(), "Faction: Arachnids\n10 Warrior Bugs", catalogue))
        return weakref.ref(catalogue.factions["arachnids"].fielded[0])

    kept = [use(number) for number in range(RULESETS_KEPT + 3)]
    gc.collect()
    assert [one() is None for one in kept] == [True] * 3 + [False] * RULESETS_KEPT


ODD = [None, 0, -1, 999_999, 2.5, True, "", "x", "any", "model", "roster", "unknown", "squad", "{n}", "{", "a(b", "1/0"]
ODD += [[], {}, ["froglet"], ["pod"], [None], {"froglet": 2}, {"pod": 1}, {"Life": -9}, "sum(health)", "stat(Hop)"]
KEYS = [
    "kind",
    "holds",
    "starts",
    "grants",
    "summons",
    "only",
    "slots",
    "default",
    "each",
    "per",
    "when",
    "max",
    "cost",
]
KEYS += [
    "cards",
    "play",
    "banned",
    "caps",
    "values",
    "uses",
    "required",
    "tags",
    "changes",
    "later",
    "replaces",
    "form",
]


def mappings_in(data):
    if isinstance(data, dict):
        yield data
        for inner in data.values():
            yield from mappings_in(inner)


def use_every_way(catalogue):
    for faction in catalogue.factions.values():
        roster = new_roster(catalogue, faction, catalogue.game.size)
        for offer in unit_offers(report := evaluate(catalogue, roster), report.root):
            roster = add(roster, "roster", recruit(offer.entry))
        report = evaluate(catalogue, roster)
        for unit in report.root.walk():
            for picker in pickers(unit):
                list(offers(report, unit, picker))
        advise(report), build_sheet(report), write_text(report)


def test_a_spoilt_ruleset_is_refused_or_works(pond):
    game = yaml.safe_load((pond / "game.yaml").read_text())
    game["factions"] = {"greens": yaml.safe_load((pond / "factions/greens.yaml").read_text())}
    game["factions"]["greens"]["entries"]["frogs"]["pod"] = {
        "name": "Pod",
        "kind": "squad",
        "holds": "froglet",
        "starts": {"froglet": 2},
    }
    sound, chance, outcomes = yaml.safe_dump(game), random.Random(1), set()
    for _ in range(1500):
        data = yaml.load(sound, yaml.CSafeLoader)
        for _ in range(chance.randint(1, 2)):
            mapping = chance.choice(list(mappings_in(data)))
            mapping[chance.choice([*mapping, *mapping, chance.choice(KEYS)])] = yaml.safe_load(
                yaml.safe_dump(chance.choice(ODD))
            )
        text = yaml.dump(data, Dumper=yaml.CSafeDumper)
        if chance.random() < 0.2:
            at = chance.randrange(len(text))
            text = (
                text[:at]
                + chance.choice(["&a ", "*a", "\t", ":", "'", "\n", "- ", "? ", "<<: ", "---\n", "%"])
                + text[at:]
            )
        try:
            use_every_way(loaded(text))
            outcomes.add("works")
        except RulesetError:
            outcomes.add("refused")
        except Exception as error:
            raise AssertionError(text) from error
    assert outcomes == {"works", "refused"}
