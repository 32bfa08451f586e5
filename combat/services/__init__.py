"""The only writer of a table's history."""

from combat.services.history import renew_epochs, touch
from combat.services.play import Ticket, perform, submit

__all__ = ["Ticket", "perform", "renew_epochs", "submit", "touch"]
