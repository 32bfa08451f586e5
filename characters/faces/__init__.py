"""What a face is, and the emblem that a name gets when nobody has chosen one."""
