from django.apps import AppConfig


class LiminalSheetConfig(AppConfig):
    name = "characters.games.liminal"
    label = "liminal_sheet"

    def ready(self) -> None:
        from characters.games.liminal import admin, kit  # noqa: F401 - registers its pages
        from characters.registry import SHEET_KITS

        SHEET_KITS["liminal"] = kit.KIT
