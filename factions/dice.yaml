# Each kind of dice that a game's `odds` may name, with the keys that an entry's `odds` may then hold.
# rosters/odds/registry.py has the arithmetic under the same name, and docs/odds.md explains the keys.
star-breach:
  [no_bearing, in_profile, switch, left_out, withholds, withholds_against,
   aim, always_close, area, area_aim, armor, armor_once, attacks_twice, beam_burn, best_dodge, cast, cast_damage,
   cast_heal, close, close_armor, close_burn, close_damage, damage, direct, direct_close, dodge, down, extra_attack_from, foe_aim, foe_cast,
   harmless, health, initiative, low_armor, low_shrug, no_armor, no_cover, no_dodge_bonus, no_down, on_in_close, one_roll,
   regains, reroll_attack, reroll_cast, reroll_cast_die, reroll_close, reroll_dodge, revives, sets_six, shrug,
   single_target, slows, steady, stuns, sure_cast]
starship-troopers:
  [no_bearing, in_profile, switch, left_out, withholds, withholds_against,
   aa, accurate, artillery_at_ground, artillery_only, dodge, flame, flies, for_all, keeps_dodge, killshot, linked, loiters,
   lz, missile, missile_dodge, most_size, multihit, no_close, no_ready, own_attack, parry, piercing, readied_weapons, ready,
   remote, rerolls_close, rerolls_one, rerolls_remote, rerolls_shots, save, stream, weapons]
dark-age:
  [no_bearing, in_profile, switch, left_out, withholds, withholds_against,
   against, aim, alone, blast, brutal, charge, cover, crack_shot, damage, decapitate, elusive, harmless, melee_only, no_aim,
   parry, power, ranged_only, saves, sheer, sidestep, spray, swarm, tough]
