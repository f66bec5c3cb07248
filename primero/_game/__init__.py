"""The game: its rules, cards and verbs, the reducer and the referee."""
