"""Liminal Horror at the table: its settings, Fallout page and companions."""
