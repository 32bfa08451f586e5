"""Backups: one archive of every row, which either database can write and read."""
