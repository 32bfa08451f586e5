"""What a map is made of. No rule reads it."""
