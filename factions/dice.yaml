# Each kind of dice that a game's `odds` may name, with the keys that an entry's `odds` may then hold.
# rosters/odds/registry.py has the arithmetic under the same name, and docs/odds.md explains the keys.
star-breach:
  [aim, always_close, area, area_aim, armor, beam_burn, cast, damage, direct, dodge, down, harmless, left_out,
   no_cover, no_dodge_bonus, no_down, steady]
