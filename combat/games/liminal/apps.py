from django.apps import AppConfig


class LiminalTableConfig(AppConfig):
    name = "combat.games.liminal"
    label = "liminal_table"

    def ready(self) -> None:
        from combat.games.liminal import kit
        from combat.registry import TABLE_KITS

        TABLE_KITS["liminal"] = kit.KIT
