"""What an audience is shown."""
