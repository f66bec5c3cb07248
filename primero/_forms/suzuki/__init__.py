"""Suzuki's form of play: pass, bid and stake, in turn."""
