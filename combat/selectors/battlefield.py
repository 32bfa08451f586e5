from typing import Any


def load(table: Any, state: Any) -> Any:
    return None


def seen(loaded: Any, viewer: Any, figures: Any) -> Any:
    return None
