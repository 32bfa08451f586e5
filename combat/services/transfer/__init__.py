"""A campaign as one file, and back. docs/reference.md describes the format."""

from combat.services.transfer.exporting import export_campaign
from combat.services.transfer.importing import import_campaign

__all__ = ["export_campaign", "import_campaign"]
