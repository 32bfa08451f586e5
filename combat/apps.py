from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.services import receivers  # noqa: F401 - connects them
