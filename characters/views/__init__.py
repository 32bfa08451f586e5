"""Pages about people and their stat blocks. Each module lists its own routes."""
