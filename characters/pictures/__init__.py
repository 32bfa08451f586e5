"""Turns any uploaded picture into Fray's own encoding. The server calls `converting` alone.

The converter's process imports this package too, so nothing here may load Django.
"""
