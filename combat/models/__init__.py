from combat.models import battlefield, encounters, handouts, oracles, pictures
from combat.models.history import Step, Table

__all__ = ["Step", "Table", "battlefield", "encounters", "handouts", "oracles", "pictures"]
