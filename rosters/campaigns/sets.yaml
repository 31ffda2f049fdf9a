# Muster's own campaign rules. They are no book's. bench/campaigns.py shows what Veterans comes to.
escalation:
  name: Escalation
  income: {win: 25, draw: 25, loss: 25}
  resale: 0
  cap: 200

veterans:
  name: Veterans
  income: {win: 14, draw: 12, loss: 10}
  experience: {fought: 1, survived: 1, kill: 1, won: 1}
  most_advances: 3
  resale: 50
  cap: 175
  underdog: 70
  tables:
    fallen:
      name: The fallen
      results:
        - {most: 1, text: Dead., dies: true}
        - {most: 2, text: A lasting injury., then: injury}
        - {most: 3, text: Sits out the next battle., misses: 1}
        - {most: 5, text: Recovers fully.}
        - {text: 'Recovers, and is the wiser for it.', xp: 1}
    injury:
      name: Injury
      results:
        - {most: 3, text: Lamed., injury: lamed}
        - {text: Weakened., injury: weakened}

# What Veterans changes in a game, by its kind of dice. `cost` is in thousandths of the game's standard size.
stats:
  star-breach:
    advances:
      swift: {name: Fleet of Foot, xp: 4, cost: 8, add: {M: 1}}
      hardy: {name: Battle-hardened, xp: 5, cost: 17, add: {H: 2}}
      armoured: {name: Salvaged Plating, xp: 7, cost: 17, add: {A: 1}}
      keen: {name: Honed Instincts, xp: 8, cost: 25, add: {I: 1}}
    injuries: {lamed: {M: -1}, weakened: {H: -1}}
  starship-troopers:
    advances:
      swift: {name: Fleet of Foot, xp: 4, cost: 5, add: {Move: 1}}
      keen: {name: Honed Instincts, xp: 5, cost: 8, add: {CC: 1}}
      hardy: {name: Battle-hardened, xp: 7, cost: 10, add: {Kill: 1}}
      wary: {name: Hard to Pin Down, xp: 9, cost: 20, add: {Target: 1}}
    injuries: {lamed: {Move: -1}, weakened: {CC: -1}}
  dark-age:
    advances:
      swift: {name: Fleet of Foot, xp: 4, cost: 10, add: {MV: 1}}
      steady: {name: Seen It All, xp: 4, cost: 10, add: {PS: 2}}
      armoured: {name: Salvaged Plating, xp: 6, cost: 20, add: {AR: 2}}
      wary: {name: Hard to Pin Down, xp: 7, cost: 20, add: {DF: -1}}
    injuries: {lamed: {MV: -1}, weakened: {AR: -2}}
