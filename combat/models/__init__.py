from combat.models.history import Step, Table

__all__ = ["Step", "Table"]
