"""Stat blocks, Fallout and starter content for Liminal Horror."""
