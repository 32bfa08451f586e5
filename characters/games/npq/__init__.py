"""Stat blocks and starter content for NPQ."""
