"""The offline script against the file of cases, line for line with the server."""

import json

from builder.battles.table import script_data
from harness.server import ROOT
from rosters.battles.scoring import score, verdict
from tests.rosters.battles.cases import CASES, battle_of

RUN = """async ([source, battle, state, secrets]) => {
  const { scorerFor } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const found = scorerFor(battle, () => secrets).of(state);
  const lines = found.sides.map((side) => side.lines.map(({ label, points }) => [label, points]));
  return { lines, verdict: found.verdict, unsettled: found.unsettled };
}"""


def test_the_script_scores_every_case_as_the_server_does(chromium):
    page, source = chromium.new_page(), (ROOT / "static/battle/score.js").read_text(encoding="utf-8")
    for name, case in CASES.items():
        battle = battle_of(case)
        data = json.loads(json.dumps(script_data(battle.rules, battle.seats)))
        state = {"turn": 1, "sums": dict(battle.state.sums), "values": battle.state.values}
        secrets = {
            f"{number} {at}": {"name": card}
            for number, side in enumerate(battle.sides)
            for at, card in enumerate(side.secrets)
        }
        outcome = score(battle.rules, battle.sides, battle.state)
        assert page.evaluate(RUN, [source, data, state, secrets]) == {
            "lines": [[list(line) for line in one.lines] for one in outcome.scores],
            "verdict": verdict(outcome),
            "unsettled": outcome.unsettled,
        }, name
    page.close()
