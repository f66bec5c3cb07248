"""The form of play that bets in rounds: check, bet, call and raise, in any order."""
