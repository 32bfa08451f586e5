"""One app for each rule set: its sheet."""
