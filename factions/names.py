"""Names as people type them: any case, accents, punctuation and spacing, singular or plural."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from anyascii import anyascii
from rapidfuzz import fuzz, process

NEAR_ENOUGH = 70  # Percent alike.
A_SLIP = 84  # Percent alike: a misspelling, rather than another name.
BRACKET = re.compile(r"\s*\([^()]*\)$")


class Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def aliases(self) -> tuple[str, ...]: ...


T = TypeVar("T", bound=Named)


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", re.sub("['‘’ʼ´`]", "", name).casefold())
    plain = "".join(c for c in plain if not unicodedata.combining(c)).replace("&", " and ")
    found = re.findall(r"[^\W_]+", plain)
    return found[1:] if found[:1] == ["the"] and len(found) > 1 else found


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """What is left of a name once spelling habits are taken out."""
    return "".join(words(name)) or name.strip()


def stem(word: str) -> str:
    if len(word) <= 2:
        return word
    word = re.sub("men$", "man", re.sub("ves$", "f", word)).rstrip("se")
    return re.sub("y$", "i", re.sub("v$", "f", word))


@lru_cache(maxsize=8192)
def loose_key(name: str) -> str:
    """A key that singular and plural share."""
    return "".join(map(stem, words(name))) or name.strip()


def search_text(text: str) -> str:
    """What a filter looks in. A page sends it with each row, so that its script finds what the server does."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).lower())


def found_by(query: str, text: str) -> bool:
    """Whether a `search_text` has every word of a query."""
    return all(search_text(word) in text for word in query[:100].split())


def nearest(name: str, known: Iterable[str]) -> str | None:
    match = process.extractOne(name, sorted(known), scorer=fuzz.ratio, processor=key, score_cutoff=NEAR_ENOUGH)
    return match[0] if match else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing."""
    match = nearest(name, known)
    return f" Did you mean {match}?" if match else ""


def in_sentence(heading: str) -> str:
    """A heading as a part of a sentence. One with further capitals is a proper name, and keeps them."""
    return heading.lower() if heading[1:].islower() else heading


def counted(count: int, name: str) -> str:
    return f"{count}x {name}" if count > 1 else name


def tallied(names: Iterable[str]) -> list[str]:
    """Each name once, with its count."""
    return [counted(count, name) for name, count in Counter(names).items()]


def listing(names: Iterable[str], last: str = "and") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


class NameIndex(Generic[T]):
    """Finds things by name or alias. Of two with one name, the first wins."""

    def __init__(self, things: Iterable[T]) -> None:
        self.things = tuple(things)
        self._exact: dict[str, T] = {}
        self._loose: dict[str, T] = {}
        self._short: dict[str, set[T]] = {}
        for thing in self.things:
            if thing.name.endswith(")"):
                self._short.setdefault(loose_key(BRACKET.sub("", thing.name)), set()).add(thing)
        spellings = [(thing.name, thing) for thing in self.things]
        spellings += [(alias, thing) for thing in self.things for alias in thing.aliases]
        for spelling, thing in spellings:
            self._exact.setdefault(key(spelling), thing)
            self._loose.setdefault(loose_key(spelling), thing)

    def exact(self, name: str) -> T | None:
        return self._exact.get(key(name))

    def find(self, name: str) -> T | None:
        return self.exact(name) or self._loose.get(loose_key(name))

    def find_short(self, name: str) -> T | None:
        """Like `find`, but a closing bracket may be left out where that leaves one match."""
        if found := self.find(name):
            return found
        short = self._short.get(loose_key(name), set())
        return next(iter(short)) if len(short) == 1 else None

    def nearest(self, name: str) -> T | None:
        match = process.extractOne(key(name), self._exact.keys(), scorer=fuzz.ratio, score_cutoff=NEAR_ENOUGH)
        return self._exact[match[0]] if match else None


def plural(count: int, word: str) -> str:
    return f"{count:,} {word}" if count == 1 else f"{count:,} {word}s"


def currency_after(amount: int | str, currency: str) -> str:
    """Any currency but points is a game's own word, of which we know no singular."""
    return "point" if currency == "points" and str(amount).lstrip("+-−") == "1" else currency


def in_currency(amount: int | str, currency: str) -> str:
    return f"{amount} {currency_after(amount, currency)}"


def likeness(index: NameIndex[Any], text: str) -> float:
    """How many percent alike a text is to the nearest name."""
    near = index.nearest(text)
    return max(fuzz.ratio(key(text), key(name)) for name in (near.name, *near.aliases)) if near else 0


def renamed(text: str, old: str, new: str) -> str:
    return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, text)


def in_order(name: str) -> list[str | int]:
    """A key to sort by: Émile among the Es, and Table 2 before Table 10."""
    parts = re.split("([0-9]{1,9})", anyascii(name).casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]
