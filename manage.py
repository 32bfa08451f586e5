#!/usr/bin/env python
"""Django's command line."""

from config.cli import manage

if __name__ == "__main__":
    manage()
