"""An event's desk, as its organiser reaches it."""

import csv
import io


class Desk:
    def __init__(self, client, game, limit, **facts):
        self.client = client
        self.url = client.post("/events/", {"name": "Winter Clash", "game": game, "limit": limit, **facts}).url
        self.public = self.url.removesuffix("desk/")

    def rows(self):
        return list(csv.DictReader(io.StringIO(self.client.get(f"{self.url}entries.csv").content.decode("utf-8-sig"))))
