"""Drives the screen on a SQLite table while another process writes to it."""

import sqlite3
from contextlib import closing

from test_screen import ScreenTest


class Tables(ScreenTest):
    def write(self, script: str) -> None:
        with closing(sqlite3.connect(self.pane.folder / "app.db")) as connection:
            connection.executescript(script)

    def test_the_screen_follows_another_process(self) -> None:
        self.write("CREATE TABLE messages (subject); INSERT INTO messages VALUES ('Invoice'), ('Plan')")
        pane = self.open("tokq app.db --table messages")
        pane.type("zepelin")
        pane.expect("0 of 2")
        self.write("INSERT INTO messages VALUES ('Zeppelin tickets')")
        pane.expect("1 of 3", "Zeppelin tickets")
        self.write("ALTER TABLE messages RENAME TO gone")
        pane.expect("no such table: messages")
        self.write("ALTER TABLE gone RENAME TO messages; DELETE FROM messages WHERE subject = 'Plan'")
        pane.expect("1 of 2", without=("no such table",))
