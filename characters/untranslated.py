"""Messages made where the reader's language is unknown. Needs no Django, so rules can use it."""


def gettext_noop(message: str) -> str:
    """Mark a message for translation. The web layer translates it for its reader."""
    return message


class UntranslatedError(ValueError):
    """An error for a person to read: an English format string and its values."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values
