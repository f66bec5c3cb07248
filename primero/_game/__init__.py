"""The game: cards, rules, state, the reducer and the referee. Pure throughout."""
