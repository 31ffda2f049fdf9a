"""Which page of the manual explains which page of the site."""

from django.urls import reverse

# By a template's name, or else by its folder.
TOPICS = {
    "home": "starting",
    "reference": "starting",
    "pasting": "starting",
    "editor": "building",
    "editor/card.jinja": "cards-and-models",
    "history": "building",
    "variants": "building",
    "photos": "building",
    "odds": "odds",
    "sharing": "sharing",
    "owners/links.jinja": "sharing",
    "printing": "sharing",
    "battles": "battles",
    "scenarios": "battles",
    "offline.jinja": "no-signal",
    "my_rosters": "keeping",
    "owners": "keeping",
    "accounts": "keeping",
    "archive": "keeping",
    "imports": "keeping",
    "card_library": "cards-and-models",
    "collection": "cards-and-models",
    "rulesets": "rulesets",
    "events": "events",
    "campaigns": "campaigns",
    "clubs": "clubs",
}
WALKS = list(dict.fromkeys(TOPICS.values()))


def help_for(template: str) -> str:
    topic = TOPICS.get(template) or TOPICS.get(template.partition("/")[0])
    return reverse("help-topic", args=[topic]) if topic else reverse("help")
