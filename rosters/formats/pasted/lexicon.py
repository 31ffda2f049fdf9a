"""Finds a game's names in a line, and the words that nearly are one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

from factions.caches import game_cache
from factions.catalogue import Catalogue, Entry, Faction
from factions.names import BRACKET, Named, key, stem, words
from rosters.formats.pasted import english
from rosters.formats.pasted.tokens import AMOUNTS, Token, shapes_in
from rosters.formats.syntax import unquote

WORD = re.compile(r"[0-9]+[x×](?=[^\W\d]{2})|[^\W_]+(?:['’][^\W_]+)*|&")
BREAK = re.compile(r"[,;:|\t+=\[\]]|\s[-–—/]+\s")
ALONE = re.compile(  # A word between punctuation, numbers or "with".
    r"(?:^|[,;:(\[|+\]0-9]|w/|\bwith|[0-9]x|\s-)[\s*]{0,9}"
    r"([^\W\d]+)(?=[\s*]{0,9}(?:$|[,;:()\[|+=×0-9-]|x[0-9]|w/|with))"
)
BEARS_ON_A_LIST = frozenset({"UNIT", "SOLD", "OPTION"})
WORDS_IN_A_SLIP = 4
COMMON = english.CHAT | english.FILLER | english.HEADINGS | english.NUMBERS.keys() | {"with", "and"}


def stems(text: str) -> list[str]:
    return [stem(word) or word for word in words(text)]


def shortened(typed: str, entries: Iterable[Entry]) -> list[Entry]:
    """Those whose names hold all that was typed."""
    wanted = set(stems(typed))
    return [entry for entry in dict.fromkeys(entries) if wanted and wanted <= set(stems(entry.name))]


def is_plural(typed: str, name: str) -> bool:
    return words(typed)[-1:] != words(name)[-1:] and key(typed).endswith(("s", "men"))


class Lexicon:
    """Names, each with the kinds that it can be. Of two that overlap in a line, the longer wins."""

    def __init__(self, catalogue: Catalogue, units: Iterable[Entry], **named: Iterable[Named]) -> None:
        game, self.units = catalogue.game, list(units)
        self.short, self.shapes = game.words.short, shapes_in(game)
        self.exact: dict[str, str] = {}
        self.loose: dict[str, str] = {}
        self.kinds: dict[str, set[str]] = defaultdict(set)  # By loose key.
        for kind, things in dict[str, Iterable[Named]](UNIT=self.units, GAME=[catalogue], **named).items():
            for thing in things:
                self.learn(kind, thing)
        self.beginnings = {one[:length] for one in (*self.exact, *self.loose) for length in range(len(one) + 1)}
        bearing = {one: name for one, name in self.exact.items() if self.kinds_of(name) & BEARS_ON_A_LIST}
        self.misspellable = {f"{one}s": name for one, name in bearing.items()} | bearing
        self.spellings = list(self.misspellable)
        self.unit_stems = [set(stems(unit.name)) for unit in self.units]
        labels = [name for unit in self.units for name in (unit.group, unit.role, *(slot.name for slot in unit.slots))]
        labels += [*game.badges.values(), *english.HEADINGS, *english.GEAR_LABELS, game.roster_word]
        labels += [words(unit.name)[-1] for unit in self.units if unit.kind == "group" and words(unit.name)]
        self.squads = set(stems(" ".join([*game.words.squads, game.unit_word])))
        self.leaders = set(stems(" ".join(game.words.leaders)))
        self.headings = {one for label in labels for one in stems(label)} - english.FILLER | self.squads | self.leaders

    def learn(self, kind: str, thing: Named) -> None:
        names = {name: name for name in (thing.name, *thing.aliases, BRACKET.sub("", thing.name))}
        if kind == "OPTION":  # Its middle word may be left out before a number.
            names.setdefault(re.sub(r" \w+ (?=[0-9]+$)", " ", thing.name), thing.name)
        for spelling, name in names.items():
            exact, loose = self.keys_of(spelling)
            self.exact.setdefault(exact, name)
            self.loose.setdefault(loose, name)
            self.kinds[loose].add(kind)

    def in_full(self, word: str) -> tuple[str, str]:
        """A word, and what its singular and plural share."""
        plain = self.short.get(key(word), key(word))
        return plain, stem(plain) or plain

    def keys_of(self, name: str) -> tuple[str, str]:
        parts = [self.in_full(word) for word in WORD.findall(name)]
        parts = parts[1:] if len(parts) > 1 and parts[0][0] == "the" else parts
        return "".join(exact for exact, _ in parts), "".join(loose for _, loose in parts)

    def kinds_of(self, name: str) -> set[str]:
        return self.kinds[self.keys_of(name)[1]]

    def unit_called(self, typed: str) -> str:
        """The card of "St. John" is not for a new model."""
        name = self.exact.get(self.keys_of(typed)[0], "")
        return name if name and "UNIT" in self.kinds_of(name) and key(name) != key(typed) else typed

    def spans(self, text: str, found: list[re.Match[str]], first: int) -> Iterator[tuple[str, str, int]]:
        """The keys of ever more words from one on, each with the place of its last word."""
        exact = loose = ""
        for at in range(first, len(found)):
            gap = text[found[at - 1].end() : found[at].start()] if at > first else ""
            if BREAK.search(gap) and not (gap == ": " and len(found[at][0]) == 1):  # `Stealth: 1`
                return
            more = self.in_full(found[at][0])
            exact, loose = exact + more[0], loose + more[1]
            yield exact, loose, at

    def names_in(self, text: str) -> Iterator[Token]:
        found, after = list(WORD.finditer(text)), 0
        for first in (at for at in range(len(found)) if at >= after):
            name = ""
            for exact, loose, last in self.spans(text, found, first):
                if exact not in self.beginnings and loose not in self.beginnings:
                    break
                if known := self.exact.get(exact) or self.loose.get(loose):
                    name, after = known, last + 1
            if name:
                start, end = found[first].start(), found[after - 1].end()
                end += text[end : end + 1] == ")" and "(" in text[start:end]
                end += text[end : end + 1] == "." and key(found[after - 1][0]) in self.short
                said = set(stems(text[start:end]))
                kinds = {"NAME", *self.kinds_of(name), *self.as_label(said)}
                yield Token(frozenset(kinds), name, start, end)

    def slips_in(self, text: str, names: list[Token]) -> Iterator[tuple[int, Token]]:
        """Each with how many letters are wrong. A short word, or a common one, is a slip only if it stands alone."""
        found = list(WORD.finditer(text))
        alone = {one.start(1) for one in ALONE.finditer(text)}
        for first, word in enumerate(found):
            for exact, _, last in self.spans(text, found[: first + WORDS_IN_A_SLIP], first):
                start, end = word.start(), found[last].end()
                inside = [name for name in names if name.start < end and start < name.end]
                is_common = all(key(one[0]) in COMMON or one[0].isdigit() for one in found[first : last + 1])
                if any(name.start <= start and end <= name.end for name in inside) or not 2 <= len(exact) <= 60:
                    continue
                has_number = any(one[0].isdigit() for one in found[first:last])
                is_small_talk = is_common and not names and len(found) > 2
                is_weak = (len(exact) < 5 or is_common) and not (start in alone and first == last)
                if has_number or exact.isdigit() or is_small_talk or is_weak:
                    continue
                near = process.extract(exact, self.spellings, scorer=OSA.distance, score_cutoff=1 + (len(exact) > 9))
                meant = tuple(dict.fromkeys(self.misspellable[one] for one, off, _ in near if off == near[0][1]))
                if meant and not any(name.text in meant or name.start < start or end < name.end for name in inside):
                    kinds = {"SLIP", *(f"NEAR_{kind}" for name in meant for kind in self.kinds_of(name))}
                    yield near[0][1], Token(frozenset(kinds), text[start:end], start, end, meant)

    def named_in(self, text: str) -> list[Token]:
        """A slip takes the place of the names inside it, as in `Lanse Corporal`."""
        names = list(self.names_in(text))
        slips: list[Token] = []
        for _, slip in sorted(self.slips_in(text, names), key=lambda pair: (pair[0], -len(pair[1].text))):
            if not any(other.start < slip.end and slip.start < other.end for other in slips):
                slips.append(slip)
        return [*slips, *(name for name in names if not any(s.start <= name.start < s.end for s in slips))]

    def as_label(self, said: set[str]) -> set[str]:
        lists = {"HEADING": self.headings, "SQUAD": self.squads, "LEADER": self.leaders}
        return {kind for kind, known in lists.items() if said and said <= known}

    def kinds_of_word(self, text: str) -> set[str]:
        word = key(text)
        if word in english.NUMBERS:
            return {"COUNT", "AMOUNT", "SPELT", word}
        lists = {"CHAT": english.CHAT, "FILLER": english.FILLER, "AMOUNT": english.ARTICLES, "HEDGE": english.HEDGES}
        kinds = {"WORD", word, *(kind for kind, known in lists.items() if word in known)}
        is_ordinal = re.fullmatch("[0-9]+(st|nd|rd|th)", word)
        return kinds | ({"HEADING"} if is_ordinal else self.as_label(set(stems(text.rstrip("0123456789")))))

    def scan(self, text: str, with_slips: bool = True) -> list[Token]:
        names = {token.start: token for token in (self.named_in(text) if with_slips else self.names_in(text))}
        masked = list(text)
        for name in names.values():
            masked[name.start : name.end] = "\0" * (name.end - name.start)
        tokens = []
        for found in self.shapes.finditer("".join(masked)):
            kind, said = str(found.lastgroup), text[found.start() : found.end()]
            if kind == "NAME":
                tokens += [names[at] for at in range(*found.span()) if at in names]
                continue
            kinds = self.kinds_of_word(said) if kind == "WORD" else {kind, key(said)}
            kinds |= {"AMOUNT"} if kind in AMOUNTS else set()
            tokens.append(Token(frozenset(kinds), unquote(said) if kind == "QUOTE" else said, *found.span()))
        return list(self.in_runs(text, tokens))

    def in_runs(self, text: str, tokens: list[Token]) -> Iterator[Token]:
        """Unknown words that stand together are one token: PLAIN, and SHORT if they are part of a unit's name."""
        for is_run, alike in groupby(tokens, lambda token: token.fits("WORD") and not token.fits("CHAT|FILLER|SQUAD")):
            run = list(alike)
            if not is_run:
                yield from run
                continue
            typed = text[run[0].start : run[-1].end]
            kinds = set().union(*(token.kinds for token in run))
            if not all(token.fits("HEADING") for token in run):
                kinds = kinds - {"HEADING", "LEADER"} | {"PLAIN"}
            if (said := set(stems(typed))) and any(said <= name for name in self.unit_stems):
                kinds.add("SHORT")
            yield Token(frozenset(kinds), " ".join(typed.split()), run[0].start, run[-1].end)


def for_factions(catalogue: Catalogue, factions: list[Faction], units: list[Entry]) -> Lexicon:
    sold = dict.fromkeys(entry for unit in units for entry in unit.on_sale.things)
    granted = [grant.entry for entry in (*units, *sold) for grant in entry.grants if grant.entry.id]
    options = [entry for faction in factions for entry in faction.roster.on_sale.things]
    return Lexicon(catalogue, units, GEAR=[*sold, *granted], SOLD=sold, OPTION=options, FACTION=factions)


@game_cache(64)
def faction_lexicon(catalogue: Catalogue, faction: Faction, added: tuple[Entry, ...] = ()) -> Lexicon:
    return for_factions(catalogue, [faction], [*faction.fielded, *added])


@game_cache(16)
def game_lexicon(catalogue: Catalogue) -> Lexicon:
    """For a list whose faction is still to be found."""
    return for_factions(catalogue, list(catalogue.factions.values()), list(catalogue.units.things))
