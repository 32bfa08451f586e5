"""How `characters` tells the table of a change. Send each inside `writing(campaign)`."""

from django.dispatch import Signal

# A character's sheet was saved, parts included. Arguments: `block`; `by`, a person's name; and
# `own`, true if that person is its player.
# The receiver raises UntranslatedError while an action is paused, which rolls the edit back.
sheet_edited = Signal()

# Something else that screens show, or that decides who may look, was saved: a seat, a link, a
# new character, who runs it, `in_party`. Argument: `campaign`.
table_changed = Signal()

# Stat blocks are about to be deleted in bulk, with no `pre_delete` for each. Argument: `blocks`, a
# queryset of their rule set's model.
entries_leaving = Signal()
