"""Every write to accounts, campaigns, seats and stat blocks."""
