"""What the sheet and the rules must agree on. Needs no Django."""

# The scores that harm lowers and rest restores. Each has a `max_` twin.
SCORES = ("hp", "strength", "dexterity", "control")
SLOTS = 10
