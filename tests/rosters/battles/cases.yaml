# Ends of battles, as `POST score` takes them, with totals worked by hand from the books.
# test_cases.py holds the server to them, and tests/browser/test_score_script.py the offline script.
# `winners` are places, from 0. `refused` is a conflict, over which nobody wins.
lists:
  # The Sergeant gives 55 when dead, the Corporal 14, and a Private 8.
  - &legion |
    Game: Star Breach
    Faction: Legion of Mankind
    Sergeant: Bolt Rifle
    Corporal: Bolt Rifle
    3x Private: Bolt Rifle
  - &brood |
    Game: Dark Age
    Faction: Brood
    Grist
  # Warriors cost 15 each.
  - &yours |
    Game: Starship Troopers
    Faction: Arachnids
    Options: Priority Level 1, Attack
    Warrior Bug Unit "A"
      10x Warrior Bug
    Warrior Bug Unit "B"
      5x Warrior Bug
    Warrior Bug Unit "C"
      8x Warrior Bug
    Warrior Bug Unit "D"
      6x Warrior Bug
  - &theirs |
    Game: Starship Troopers
    Faction: Arachnids
    Options: Priority Level 1, Attack
    Warrior Bug Unit "W"
      15x Warrior Bug
    Warrior Bug Unit "X"
      7x Warrior Bug
    Warrior Bug Unit "Y"
      12x Warrior Bug
  # 75 points.
  - &five |
    Game: Starship Troopers
    Faction: Arachnids
    Options: Priority Level 3, Attack
    Warrior Bug Unit "A"
      5x Warrior Bug
  # 75 points of bugs, and tunnel assets at 50 each.
  - &tunnels |
    Game: Starship Troopers
    Faction: Arachnids
    Options: Priority Level 3, Attack
    Warrior Bug Unit "A"
      5x Warrior Bug
    3x Tunnelling Marker
    2x Tunnel Entrance
  # 125 points.
  - &tide |
    Game: Starship Troopers
    Faction: Arachnids
    Options: Priority Level 3, Attack, Endless Tide
    Warrior Bug Unit "A"
      5x Warrior Bug
  # A missile of 50 with a warhead of 300, and a fighter of 250 with a payload of 100.
  - &fleet |
    Game: Starship Troopers
    Faction: Mobile Infantry
    Options: Priority Level 3, Attack
    Power Suit Platoon
      Flamberge: Pee-Wee Warhead
      TAC Fighter: Ground Support Payload
  # An NCO of 105, an Advisor of 100, and a squad of five for 220.
  - &advised |
    Game: Starship Troopers
    Faction: Mobile Infantry
    Options: Priority Level 3, Attack
    Power Suit Platoon
      NCO
      Skinny Advisor
      Power Suit Squad
        Sergeant
        4x Cap Trooper
  - &nobody {list: *legion}
  - &worked
    - {list: *yours, lost: {A: 6, B: 5, C: 4}, area: {C: enemy, D: own}}
    - {list: *theirs, lost: {W: 15, X: 4, Y: 1}, area: {X: enemy}}

cases:
  kills alone:
    scenario: open-battle
    sides: [{list: *legion, lost: {Private: 2}}, {list: *legion, lost: {Sergeant: 1, Corporal: 1}}]
    totals: [69, 16]
    winners: [0]
  all nine sectors:
    scenario: secure-the-sectors
    sides:
      - {list: *legion, claims: {home-sector: 3, flank-sector: 1, centre-sector: 1, enemy-sector: 1}}
      - {list: *legion, claims: {home-sector: 2, flank-sector: 1}}
    totals: [100, 35]
    winners: [0]
  four sectors on one edge:
    scenario: secure-the-sectors
    sides: [{list: *legion, claims: {home-sector: 3}}, {list: *legion, claims: {enemy-sector: 1}}]
    refused: An edge has three sectors
  three flanks:
    scenario: secure-the-sectors
    sides: [{list: *legion, claims: {flank-sector: 2}}, {list: *legion, claims: {flank-sector: 1}}]
    refused: two middle left and right sectors
  two holders of the centre:
    scenario: secure-the-sectors
    sides: [&centre {list: *legion, claims: {centre-sector: 1}}, *centre]
    refused: Only one side can have “Centre sector held”
  the centre is split by kind:
    scenario: fight-to-the-center
    sides: [{list: *legion, claims: {alpha: 1, soldier: 3}}, {list: *legion, claims: {specialist: 1}}]
    totals: [65, 10]
    winners: [0]
  each is nearer than the other:
    scenario: fight-to-the-center
    sides: [&nearer {list: *legion, claims: {soldier: 1}}, *nearer]
    refused: Opponents cannot both have
  the pilot is rescued:
    scenario: rescue-mission
    sides: [{list: *legion, claims: {rescued: 1}}, *nobody]
    totals: [75, 0]
    winners: [0]
  the pilot is captured:
    scenario: rescue-mission
    sides: [*nobody, {list: *legion, claims: {captured: 1}}]
    totals: [0, 60]
    winners: [1]
  the pilot is killed, which is too little to win:
    scenario: rescue-mission
    sides: [*nobody, {list: *legion, claims: {killed: 1}}]
    totals: [0, 15]
    winners: []
  the pilot is rescued and killed:
    scenario: rescue-mission
    sides: [{list: *legion, claims: {rescued: 1}}, {list: *legion, claims: {killed: 1}}]
    refused: rescued, captured or killed
  an order is met and guessed:
    scenario: extermination-order
    sides: [{list: *legion, claims: {alpha: 1}}, {list: *legion, lost: {Sergeant: 1}, claims: {guess: 1}}]
    totals: [115, 15]
    winners: [0]
  a drop is destroyed:
    scenario: search-and-destroy
    sides: [*nobody, {list: *legion, claims: {drop: 1}}]
    totals: [0, 75]
    winners: [1]
  three pieces against two:
    scenario: intel-retrieval
    sides: [{list: *legion, claims: {majority: 1, piece: 2}}, {list: *legion, claims: {piece: 1, centre-piece: 1}}]
    totals: [65, 35]
    winners: [0]
  three pieces against three:
    scenario: intel-retrieval
    sides: [{list: *legion, claims: {majority: 1}}, {list: *legion, claims: {piece: 2, centre-piece: 1}}]
    refused: Nobody has three pieces
  five outer pieces:
    scenario: intel-retrieval
    sides: [{list: *legion, claims: {piece: 3}}, {list: *legion, claims: {piece: 2}}]
    refused: four outer pieces
  sectors for three:
    scenario: secure-the-sectors-3
    sides:
      - {list: *legion, claims: {home-sector: 1, enemy-sector: 1, other-sector: 2}}
      - {list: *legion, claims: {home-sector: 1, centre-sector: 1}}
      - {list: *legion, claims: {other-sector: 3}}
    totals: [70, 35, 45]
    winners: []
  an opponent's start that both opponents hold:
    scenario: secure-the-sectors-3
    sides: [{list: *legion, claims: {enemy-sector: 1}}, &home {list: *legion, claims: {home-sector: 1}}, *home]
    refused: both by its own side and by an opponent
  four starting sectors:
    scenario: secure-the-sectors-3
    sides: [&raider {list: *legion, claims: {enemy-sector: 2}}, *raider, *nobody]
    refused: three starting sectors
  six other sectors:
    scenario: secure-the-sectors-3
    sides: [&other {list: *legion, claims: {other-sector: 3}}, *other, *nobody]
    refused: five sectors
  every opponent scores a dead model:
    scenario: fight-to-the-center-3
    sides:
      - {list: *legion, claims: {alpha: 1, soldier: 2}}
      - {list: *legion, claims: {specialist: 1}}
      - {list: *legion, lost: {Corporal: 1}}
    totals: [84, 29, 0]
    winners: [0]
  shards:
    scenario: sunstone-solstice
    sides: [{list: *legion, claims: {first-shard: 1}}, {list: *legion, claims: {shard: 4}}, *nobody]
    totals: [30, 60, 0]
    winners: [1]
  both Alphas of a team are nearer:
    scenario: fight-to-the-center-4
    sides:
      - {list: *legion, team: 0, claims: {alpha: 1, soldier: 1}}
      - {list: *legion, team: 0, claims: {alpha: 1}}
      - {list: *legion, team: 1, claims: {specialist: 1}}
      - {list: *legion, team: 1}
    totals: [60, 50, 15, 0]
    winners: [0, 1]
  the beacon:
    scenario: steal-the-beacon
    sides: [{list: *legion, claims: {retrieved: 1}}, {list: *legion, claims: {secured: 1}}, *nobody, *nobody]
    totals: [50, 10, 0, 0]
    winners: [0]
  the beacon is retrieved and not:
    scenario: steal-the-beacon
    sides: [{list: *legion, claims: {retrieved: 1, secured: 1}}, *nobody, *nobody, *nobody]
    refused: does not also score
  mechs:
    scenario: mech-graveyard
    sides: [{list: *legion, claims: {retrieved: 1, mech-kill: 2}}, {list: *legion, claims: {mech-destroyed: 1}}, *nobody]
    totals: [80, 25, 0]
    winners: [0]
  nine mechs:
    scenario: mech-graveyard
    sides: [{list: *legion, claims: {retrieved: 1}}, {list: *legion, claims: {mech-destroyed: 8}}, *nobody]
    refused: eight mechs
  a secret objective:
    scenario: secret-objectives
    sides: [*nobody, *nobody, *nobody, *nobody, {list: *legion, claims: {protect-the-alpha: 1}}]
    totals: [0, 0, 0, 0, 75]
    winners: [4]

  # For the enemy: A is broken (150), B wiped out (75), C at half and in its area (120), and D fit (90).
  the worked position on Delay: {scenario: delay, sides: *worked, totals: [562, 225], winners: [0]}
  the worked position on Annihilate: {scenario: annihilate, sides: *worked, totals: [375, 210], winners: [0]}
  the worked position on Last Stand: {scenario: last-stand, sides: *worked, totals: [375, 240], winners: [0]}
  the worked position on Hold: {scenario: hold, sides: *worked, totals: [315, 285], winners: [0]}
  the worked position on Overrun: {scenario: overrun, sides: *worked, totals: [255, 180], winners: [0]}
  tunnel assets are no living units:
    scenario: engagement
    sides: [{list: *five}, {list: *tunnels, lost: {A: 5}}]
    totals: [150, -75]
    winners: [0]
  a destroyed entrance scores double, and a closed one its value:
    scenario: last-stand
    sides: [{list: *five}, {list: *tunnels, lost: {Tunnel Entrance: 1}, closed: [Tunnel Entrance]}]
    totals: [300, 150]
    winners: [0]
  tunnel assets keep no force alive for Delay's bonus:
    scenario: delay
    sides: [{list: *tunnels, lost: {A: 5}}, {list: *five, lost: {A: 3}}]
    totals: [75, 187]
    winners: [1]
  five of a tide:
    sides: [{list: *five}, {list: *tide, lost: {A: 5}}]
    totals: [250, -75]
    winners: [0]
  six of a tide:
    sides: [{list: *five}, {list: *tide, lost: {A: 6}}]
    totals: [250, -75]
    winners: [0]
  eight of a tide:
    sides: [{list: *five}, {list: *tide, lost: {A: 8}}]
    totals: [375, -75]
    winners: [0]
  a warhead is spent, and one bomb spends a payload:
    sides:
      - {list: *five}
      - list: *fleet
        lost: {Flamberge: 1}
        spent: {Flamberge: [Pee-Wee Munition], TAC Fighter: [Scatter Bomb, Firestorm Bomb]}
    totals: [-150, -75]
    winners: [1]
  nothing is spent:
    sides: [{list: *five}, {list: *fleet, lost: {Flamberge: 1}}]
    totals: [350, -75]
    winners: [0]
  the Advisor is one of six:
    sides: [{list: *five}, {list: *advised, lost: {Skinny Advisor: 1, Power Suit Squad: 2}}]
    totals: [-105, -75]
    winners: [1]
  the Advisor dies with the NCO whom he joined:
    sides: [{list: *five}, {list: *advised, lost: {Skinny Advisor: 1, NCO: 1}, joins: {Skinny Advisor: NCO}}]
    totals: [190, -75]
    winners: [0]
  prisoners:
    sides: [{list: *five, claims: {prisoner: 2}}, {list: *five}]
    totals: [-55, -75]
    winners: [0]

  kills score nothing:
    scenario: plain-game
    sides: [{list: *brood, lost: {Grist: 1}}, {list: *brood}]
    totals: [0, 0]
    winners: []
  hidden agendas count double:
    scenario: hidden-agendas
    sides: [{list: *brood, claims: {patrol: 1, revenge: 1}}, {list: *brood, claims: {patrol: 1}}]
    totals: [4, 2]
    winners: [0]
  three victory points are the primary:
    scenario: destroy-vs-secure
    sides: [&three {list: *brood, claims: {victory-points: 3}}, {list: *brood, claims: {victory-points: 2}}]
    totals: [2, 0]
    winners: [0]
  both meet the primary, and it counts once:
    scenario: destroy-vs-secure
    sides: [*three, {list: *brood, claims: {victory-points: 5, primary: 1, revenge: 1}}]
    totals: [2, 3]
    winners: [1]
  nine rounds on the Relic:
    scenario: destroy-vs-secure
    sides: [*three, {list: *brood, claims: {victory-points: 6}}]
    refused: eight rounds
  the Chosen:
    scenario: marked-for-death
    sides: [&primary {list: *brood, claims: {primary: 1}}, {list: *brood}]
    totals: [2, 0]
    winners: [0]
  two Chosen: {scenario: marked-for-death, sides: [*primary, *primary], refused: Only one side}
  both gather the skulls: {scenario: scavenge-skulls, sides: [*primary, *primary], totals: [2, 2], winners: []}
  both hold the Floor: {scenario: killing-floor, sides: [*three, *primary], totals: [2, 2], winners: []}
  eight rounds on the Floor:
    scenario: killing-floor
    sides: [*three, {list: *brood, claims: {victory-points: 5}}]
    refused: after the first
  level on the Void Road: {scenario: open-the-void-road, sides: [*three, *three], totals: [0, 0], winners: []}
  ahead on the Void Road, after the other was:
    scenario: open-the-void-road
    sides: [{list: *brood, claims: {victory-points: 4}}, {list: *brood, claims: {victory-points: 3, primary: 1}}]
    totals: [2, 2]
    winners: []

  # `marks` are further marks, which only the table can make.
  eleven Tournament Points:
    scenario: killing-floor
    sides: [*primary, {list: *brood}]
    marks: {0 points: 9}
    refused: The score of Side 1 is 11
  nobody has said where units ended:
    scenario: hold
    sides: *worked
    marks: {placed: false}
    refused: where units ended
  places do not matter to Annihilate:
    scenario: annihilate
    sides: *worked
    marks: {placed: false}
    totals: [375, 210]
    winners: [0]
