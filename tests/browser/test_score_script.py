"""The offline script against the file of cases, line for line with the server."""

import json
import random

from builder.battles.table import script_data
from harness.server import ROOT
from rosters.battles.marks import Mark, fold
from rosters.battles.scoring import score, verdict
from tests.browser.table import WARBAND, with_modules
from tests.marks import random_log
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


def test_a_phone_that_gets_marks_in_any_order_and_again_comes_to_the_servers_state(table):
    page, dice = table(WARBAND), random.Random(1)
    logs = [random_log(dice) for _ in range(200)]
    arrivals = [
        [*sorted(log, key=lambda mark: mark["at"] + dice.gauss(0, at % 4)), *log[::3]] for at, log in enumerate(logs)
    ]
    feed = f"""return {json.dumps(arrivals)}.map((marks) => {{
      m.log.clear();
      for (const mark of marks) m.log.take({{ marks: [mark] }}, []);
      const {{ turn, sums, values: {{ seed, ...values }} }} = m.log.state();
      return {{ turn, sums: {{ ...sums }}, values }};
    }});"""
    quiet = "document.dispatchEvent = () => {};"  # Nothing need be drawn.
    for log, found in zip(logs, with_modules(page, ["log"], quiet + feed), strict=True):
        state = fold(map(Mark.model_validate, log))
        assert found == {"turn": state.turn, "sums": dict(state.sums), "values": state.values}, log
