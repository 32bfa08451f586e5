"""NPQ at the table."""
