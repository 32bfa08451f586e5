"""Who is at the table: campaigns, seats and stat blocks."""
