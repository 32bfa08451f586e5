"""The creatures and characters that a new campaign starts with, in its creator's language."""

from django.utils.translation import gettext as _

from characters.games.liminal.models import LiminalCharacter, LiminalCreature
from characters.models import Campaign, Record, StatBlock
from characters.services import faces


def stock(campaign: Campaign) -> dict[str, StatBlock]:
    return {key: LiminalCreature.from_record(campaign, each) for key, each in _bestiary().items()}


def add_party(campaign: Campaign) -> None:
    icons = ("key", "crowbar", "binoculars", "first-aid-kit")
    for record, icon in zip(_party(), icons, strict=True):
        faces.dress(LiminalCharacter.from_record(campaign, record), icon)


def _block(name: str, hp: int, abilities: tuple[int, int, int], **rest: object) -> Record:
    scores = dict(zip(("strength", "dexterity", "control"), abilities, strict=True))
    return {"name": name, "hp": hp, **scores, **rest}


def _attack(name: str, dice: str, **rest: object) -> Record:
    return {"name": name, "dice": dice, **rest}


def _items(*names: str) -> list[Record]:
    return [{"name": name} for name in names]


def _bestiary() -> dict[str, Record]:
    return {
        "projectionist": _block(
            _("The Projectionist"),
            4,
            (10, 8, 13),
            armour=1,
            attacks=[
                _attack(_("Flickering stare"), "d6", stress=True),
                _attack(_("Splicing blade"), "d6"),
            ],
            notes=_("Has shown the same reel since the cinema closed. Leads the staff."),
        ),
        "usher": _block(
            _("Usher"),
            2,
            (7, 11, 8),
            attacks=[_attack(_("Brass torch"), "d4")],
            notes=_("A uniform with nobody in it. Insists that you return to your seat."),
        ),
        "eater": _block(
            _("Lamp Eater"),
            4,
            (9, 12, 7),
            fearless=True,
            attacks=[
                _attack(_("Glass teeth"), "d6", note=_("Every light the victim carries goes out."))
            ],
            notes=_("Clings to the ceiling, and drops when the room is at its brightest."),
        ),
        "audience": _block(
            _("Matinee crowd"),
            6,
            (11, 6, 8),
            detachment=True,
            attacks=[_attack(_("Crush"), "d6")],
            notes=_("Two hundred people who turn their heads at the same moment."),
        ),
        "tailor": _block(
            _("Night tailor"),
            6,
            (11, 15, 12),
            stability=1,
            attacks=[
                _attack(_("Two shears"), "d8+d8", note=_("The victim's shadow is cut loose.")),
                _attack(_("Long needle"), "d4", ignores_armour=True),
            ],
            notes=_("Measures sleepers. Comes back a week later for the fitting."),
        ),
        "announcer": _block(
            _("Platform voice"),
            5,
            (6, 10, 16),
            stability=2,
            attacks=[_attack(_("Final call"), "d6", stress=True, blast=True)],
            notes=_("Lives in a loudspeaker, and announces the hour of each listener's death."),
        ),
        "dummy": _block(
            _("Crash dummy"),
            3,
            (14, 6, 0),
            armour=2,
            attacks=[_attack(_("Headlong run"), "d8")],
            notes=_("Repeats the accident it was built for. It has no mind to frighten."),
        ),
        "guard": _block(
            _("Security guard"),
            3,
            (11, 10, 9),
            armour=1,
            attacks=[_attack(_("Baton"), "d6")],
            notes=_("Paid too little to ask what is in the basement. Could become a companion."),
        ),
    }


def _party() -> list[Record]:
    return [
        _block(
            _("Mara Quill"),
            6,
            (11, 14, 9),
            armour=1,
            attacks=[_attack(_("Pistol"), "d6"), _attack(_("Two knives"), "d6+d6")],
            items=_items(_("Pistol"), _("Two knives"), _("Padded jacket"), _("Ring of keys")),
            notes=_("A night porter who has stopped asking about room 31."),
        ),
        _block(
            _("Teo Brandt"),
            5,
            (14, 11, 10),
            attacks=[_attack(_("Crowbar"), "d6"), _attack(_("Petrol bomb"), "d6", blast=True)],
            items=_items(_("Crowbar"), _("Petrol bomb"), _("Head torch")),
            notes=_("A demolition worker. One building he pulled down is standing again."),
        ),
        _block(
            _("Ines Okoro"),
            5,
            (9, 13, 15),
            attacks=[_attack(_("Shotgun"), "d8")],
            items=[{"name": _("Shotgun"), "bulky": True}, *_items(_("Binoculars"))],
            notes=_("A park ranger who followed some tracks all the way into town."),
        ),
        _block(
            _("Jun Sato"),
            4,
            (10, 13, 13),
            stability=1,
            attacks=[_attack(_("Fire axe"), "d6")],
            items=_items(_("Fire axe"), _("First-aid kit"), _("Lucky coin")),
            notes=_("A paramedic who has picked up the same patient on three nights running."),
        ),
    ]
