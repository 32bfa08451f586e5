from django.apps import AppConfig


class NpqTableConfig(AppConfig):
    name = "combat.games.npq"
    label = "npq_table"

    def ready(self) -> None:
        from combat.games.npq import kit
        from combat.registry import TABLE_KITS

        TABLE_KITS["npq"] = kit.KIT
