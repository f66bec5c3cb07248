"""A phone without its browser: it stores what it is told to, and can restart from that."""

import json
from itertools import count
from pathlib import Path

from primero_cli._web.pocket.phone import Phone

IDS = map(str, count())
HAND = "b 5 n 40 / s / f / sh QcAs7h4d / w"


class Handset:
    def __init__(self, kept="", chunks=None):
        self.kept, self.chunks, self.books = kept, chunks or {}, ""
        self.restart()

    def restart(self):
        self.phone = Phone(self.kept, "".join(self.chunks.values()), self.books)

    def ask(self, path, body=b"", **parameters):
        answer = self.phone.answer(
            path, json.dumps([[k, str(v)] for k, v in parameters.items()]), body
        )
        if changes := json.loads(self.phone.unsaved()):
            self.kept, self.chunks = changes["kept"], self.chunks | dict(changes["chunks"])
        self.books = self.phone.new_books() or self.books
        return json.loads(answer)

    def post(self, path, **fields):
        return self.ask(path, json.dumps(fields).encode())

    def take_in(self, name, **choices):
        return self.ask("merge", Path(name).read_bytes(), **choices)

    def tap(self, **tap):
        return self.ask(
            "tap",
            json.dumps({"id": next(IDS), "version": self.ask("live")["version"], **tap}).encode(),
        )

    def play(self, lines=HAND, players=None):
        if players:
            self.tap(begin={"game": "Club", "date": "2026-01-05", "players": players})
        for line in lines.split(" / "):
            assert "error" not in self.tap(line=line)
        return self

    def send(self, name="sent.txt"):
        Path(name).write_text(self.ask("backup")["text"], encoding="utf-8")
        return name
