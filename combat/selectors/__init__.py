"""Every read of a table's history."""
