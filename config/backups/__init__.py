"""Backups: one archive of rows and pictures, which either database can write and read."""
