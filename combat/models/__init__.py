from combat.models import battlefield, encounters
from combat.models.history import Step, Table

__all__ = ["Step", "Table", "battlefield", "encounters"]
