"""The limits that several modules share. Needs no Django, so the rules can use it."""

# N1: a new character's attributes.
RAISES = 3
HIGHEST_AT_START = 4
MAX_POOL = 20
# N18: with this many, any d6 breaks the weapon.
MAX_CRACKS = 6
