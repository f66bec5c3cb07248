"""How results look. Nothing here decides anything about the game."""
