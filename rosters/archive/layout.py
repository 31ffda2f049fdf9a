"""The files in a download, and how large one may be. docs/lists.md describes them."""

import re

PACKED_BYTES = 4_900_000  # A request, less room for the form around the file.
UNPACKED_BYTES = 40_000_000
FILES = 4000

# A file is named after its thing's id. A folder above these, as zipping them again adds, does no harm.
ROSTER_FILE = re.compile(r"(?:^|/)[^/]*-(?P<id>[a-z0-9]{16})\.json$")
ROSTER_HISTORY = re.compile(r"(?:^|/)history/rosters/[^/]*-(?P<id>[a-z0-9]{16})\.json$")
FROZEN_FILE = re.compile(r"(?:^|/)frozen/[^/]*-(?P<id>[a-z0-9]{16})\.json$")
FROZEN_RECORD = re.compile(r"(?:^|/)frozen/[^/]*\.frozen\.json$")
CARD = r"cards/(?P<game>[\w-]{1,120})/(?P<faction>[\w-]{1,120})/[^/]*\.json$"
CARD_FILE = re.compile(f"(?:^|/){CARD}")
CARD_HISTORY = re.compile(f"(?:^|/)history/{CARD}")
ANY_FACTION = "_any"
RULESET_FILE = re.compile(r"(?:^|/)rulesets/[^/]*-(?P<id>[a-z0-9]{16})\.yaml$")
RULESET_HISTORY = re.compile(r"(?:^|/)history/rulesets/[^/]*-(?P<id>[a-z0-9]{16})\.json$")
COLLECTION_FILE = re.compile(r"(?:^|/)collection\.json$")
PHOTO_FILE = re.compile(r"(?:^|/)photos/[^/]*/[^/]*\.jpg$")
EVENT_FILE = re.compile(r"(?:^|/)events/[^/]*/[^/]*\.json$")
BATTLE_FILE = re.compile(r"(?:^|/)battles/[^/]*\.json$")
CLUB_FILE = re.compile(r"(?:^|/)clubs/[^/]*\.json$")
