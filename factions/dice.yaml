# Each kind of dice that a game's `odds` may name, with the keys that an entry's `odds` may then hold.
# rosters/odds/registry.py has the arithmetic under the same name, and docs/odds.md explains the keys.
star-breach:
  [aim, always_close, area, area_aim, armor, beam_burn, cast, close, close_armor, close_burn, damage, direct, direct_close,
   dodge, down, harmless, left_out, no_cover, no_dodge_bonus, no_down, steady]
starship-troopers: [accurate, flame, keeps_dodge, killshot, left_out, lz, multihit, no_close, piercing, ready, save, stream]
dark-age: [blast, damage, no_aim, no_bearing, spray, tough]
