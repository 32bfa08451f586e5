"""The rules, in plain Python: no Django, no clock and no global random generator."""
