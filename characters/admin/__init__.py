"""The admin for stat blocks. Each rule set registers its own in `characters.games`."""
