"""The demo: a cinema whose film has no end. It is worded in its creator's language."""

from pathlib import Path

from django.utils.translation import gettext as _

from combat.adventure import Chart, Foe, Paper, Plan, Scene

PICTURES = Path(__file__).parent / "pictures"


def scenes() -> list[Scene]:
    return [_screen_two(), _ground_floor()]


def _screen_two() -> Scene:
    return Scene(
        name=_("Screen Two"),
        title=_("The late show"),
        backdrop=PICTURES / "auditorium.webp",
        notes=[
            _(
                "> You wake in a cinema that shut forty years ago. A man steps out of the beam: "
                "“Nobody leaves before the end.”"
            ),
            _(
                "Read that out, then **Start the fight**. Roll *Between frames* each round. In "
                "round 2, or if the staff break first, **Reveal** the Lamp Eater overhead."
            ),
            _(
                "**Once the party wins or runs,** end the fight and show *A strip of film*, caught "
                "in the door. Then open *The ground floor* from **Scenes**."
            ),
        ],
        foes=[Foe("projectionist", leader=True), Foe("usher", 2), Foe("eater", hidden=True)],
        handouts=[
            Paper(
                _("A strip of film"),
                [
                    _("Three frames, cut out with care. The people in the seats are **you**."),
                ],
                PICTURES / "film.webp",
            )
        ],
        tables=[
            Chart(
                _("Between frames"),
                [
                    _("The picture jumps, and everyone is standing d4 rows from where they were."),
                    _("2d6 empty seats fold down, one after another, coming closer."),
                    _("The sound drops out. Mouths move, and the words come a round late."),
                    _(
                        "Your own front door fills the screen. Whoever looks saves CTRL or takes "
                        "d4 stress."
                    ),
                    _(
                        "The film sticks and blisters. In the glare, the next attack on a foe is "
                        "enhanced."
                    ),
                    _("A woman on the screen turns to you and mouths: “The last reel.”"),
                ],
            )
        ],
    )


def _ground_floor() -> Scene:
    return Scene(
        name=_("The ground floor"),
        title=_("The Meridian cinema"),
        plan=Plan(
            PICTURES / "ground-floor.webp",
            width=24,
            height=14,
            revealed=[(0, 3.9), (7.1, 3.9), (7.1, 11.1), (0, 11.1)],
            party=[(2.5, 6.5), (5.5, 6.5), (2.5, 8.5), (5.5, 8.5)],
        ),
        notes=[
            _(
                "> You run until you reach the foyer. Beyond the street doors there is no street: "
                "only white light, flickering."
            ),
            _("Press **Show to players** on the map, and read that out."),
            _(
                "**Nobody gets out** until the film’s missing last reel is shown in the booth. The "
                "foyer is safe for a **Rest**. **Reveal** each room as the party enters it, and "
                "roll *Lost property* when they search."
            ),
            _("**Tickets.** *The manager’s note* lies in the till."),
            _(
                "**Office.** A Security guard hides here, and helps anyone kind. The safe holds "
                "the reel store’s key. It opens to 4-9-2, the clocks on the strip of film."
            ),
            _(
                "**Washrooms.** The mirrors show your clothes with nobody in them. Save CTRL or "
                "take d4 stress."
            ),
            _("**Boiler.** An Usher feeds coats to the fire, and comes at any loud noise."),
            _(
                "**Screen Two.** The Matinee crowd now fills the seats. It attacks whoever talks, "
                "or fails a DEX save to creep past."
            ),
            _(
                "**Reel store.** Locked; forcing it is loud. The Night tailor is sewing uniforms "
                "in the party’s sizes, with the last reel for a tape measure. It will trade that "
                "for one shadow."
            ),
            _(
                "**Booth.** Up the stairs. Threading the reel takes one person two rounds, while "
                "the Platform voice screams from the loudspeaker. Then read out the end:"
            ),
            _(
                "> The lights come up. Two hundred people sigh, stretch and file out into a grey "
                "morning. The last one holds the door for you."
            ),
        ],
        foes=[
            Foe("guard", hidden=True, at=[(6, 1)]),
            Foe("usher", hidden=True, at=[(18.5, 12.5)]),
            Foe("audience", hidden=True, at=[(15, 5)], size=2),
            Foe("tailor", hidden=True, at=[(22.6, 1.4)]),
            Foe("announcer", hidden=True, at=[(15.5, 1.5)]),
        ],
        handouts=[
            Paper(
                _("The manager’s note"),
                [
                    _("To whoever opens up tomorrow,"),
                    _(
                        "They mean to close us when tonight’s film is over. Very well: it will not "
                        "be over. I have locked **the last reel** in the store, and the key in my "
                        "safe."
                    ),
                    _(
                        "I never could remember numbers, so I had them put in the picture. *Watch "
                        "the clock.*"
                    ),
                    _(
                        "Later. It has been a quarter to midnight for some days. Please take the "
                        "reel up to the booth. I would go myself, but I cannot find my hands."
                    ),
                ],
            )
        ],
        tables=[
            Chart(
                _("Lost property"),
                [
                    _("d6 matches, in a box from a hotel that has not been built yet."),
                    _("An usher’s cap. The staff ignore its wearer for d4 rounds."),
                    _("3d6 ticket stubs, all for your seat, all dated tonight."),
                    _("A bag of toffees. Rustling it draws the audience’s eyes elsewhere."),
                    _("A shadow, neatly folded. Its owner has no more use for it."),
                    _("The coat that you lost as a child, in your present size."),
                ],
            )
        ],
    )
