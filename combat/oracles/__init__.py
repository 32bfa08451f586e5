"""Reads and rolls random tables, called oracles here because a `Table` is where people play.

Plain Python: it stores nothing, and is handed its dice.
"""
