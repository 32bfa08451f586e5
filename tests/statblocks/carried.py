"""A short way to look at an inventory."""


def items(creature):
    """Each item's name, followed by its marks."""
    marks = ("bulky", "petty", "stowed")
    return [
        " ".join([row["name"], *(mark for mark in marks if row[mark])])
        for row in creature.record["items"]
    ]
