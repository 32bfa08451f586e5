"""What happens at the table: the rules, their history and the live screens."""
