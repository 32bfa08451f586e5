from django.apps import AppConfig


class NpqSheetConfig(AppConfig):
    name = "characters.games.npq"
    label = "npq_sheet"

    def ready(self) -> None:
        from characters.games.npq import admin, kit  # noqa: F401 - registers its pages
        from characters.registry import SHEET_KITS

        SHEET_KITS["npq"] = kit.KIT
