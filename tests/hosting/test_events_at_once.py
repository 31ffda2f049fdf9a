import json
from concurrent.futures import ThreadPoolExecutor

from harness.server import Browser
from tests.helpers import LEGION


def test_repeated_requests_pair_one_round_and_results_sent_at_once_all_land(server):
    made = json.loads(Browser(server).send("POST", "/api/v1/events", b'{"name": "Clash", "game": "star-breach"}').body)

    def ask(method, path, **sent):
        url, key = f"/api/v1/events/{made['id']}/{path}", f"Bearer {made['key']}"
        return json.loads(
            Browser(server).send(method, url, json.dumps(sent).encode() if sent else b"", Authorization=key).body
        )

    with ThreadPoolExecutor(6) as phones:
        list(phones.map(lambda n: ask("POST", "players", name=f"P{n // 2}", list=LEGION + "Sergeant"), range(24)))
        first, *others = phones.map(lambda _: ask("POST", "rounds"), range(6))
        list(phones.map(lambda n: ask("PUT", f"rounds/1/tables/{n}", scores=[30 + n, 0]), range(1, 7)))
    assert others == [first] * 5
    assert [[table["scores"][0] for table in one["tables"]] for one in ask("GET", "rounds")] == [
        [31, 32, 33, 34, 35, 36]
    ]
