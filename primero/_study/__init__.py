"""Ways to study a hand: annotated replay, odds and deduction. Pure, like the game."""
