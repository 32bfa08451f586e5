"""What a real server has stored for one table, read from its SQLite file."""

import sqlite3
from contextlib import closing

from combat.rules import formats


class Stored:
    def __init__(self, server, gm):
        with closing(sqlite3.connect(server.data / "fray.sqlite3")) as database:
            database.row_factory = sqlite3.Row
            database.execute("BEGIN")

            def rows(query, *values):
                return [dict(row) for row in database.execute(query, values)]

            self.integrity = database.execute("PRAGMA integrity_check").fetchone()[0]
            [self.table] = rows(
                "SELECT t.* FROM combat_table t JOIN characters_campaign c ON c.id = t.campaign_id"
                " WHERE c.key = ?",
                gm.url.split("/")[2],
            )
            campaign = self.table["campaign_id"]
            self.steps = rows(
                "SELECT * FROM combat_step WHERE table_id = ? ORDER BY version", campaign
            )
            self.sheets = rows(
                "SELECT * FROM characters_statblock b JOIN characters_liminalblock l"
                " ON l.statblock_ptr_id = b.id WHERE b.campaign_id = ? AND b.in_party",
                campaign,
            )
        self.head = [step for step in self.steps if step["snapshot"]][-1]
        self.state = formats.unpack(self.head["snapshot"])["state"]
        self.keys = [step["request"].partition("/")[2] for step in self.steps if step["request"]]

    def side(self, side):
        members = self.state["members"].values()
        return [each for each in members if each["side"] == side and not each["hidden"]]

    def assert_whole(self):
        """A command writes a step, the table and perhaps sheets. All three must agree."""
        assert self.integrity == "ok"
        assert self.table["version"] == self.steps[-1]["version"]
        assert self.table["head"] == self.head["version"]
        fighting = {each["id"]: each["sheet"]["hp"] for each in self.side("party")}
        assert fighting == {sheet["key"]: sheet["hp"] for sheet in self.sheets}
