"""The odds of a fight: who is in it, the process that plays it, and the margins of error.

`worker` runs outside the server, so this file imports nothing.
"""
