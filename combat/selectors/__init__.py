"""What one audience sees: the only reader of a table's history."""
