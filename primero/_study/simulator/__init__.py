"""Plays legal hands with every card in view. It never asks the referee what is legal."""

from primero._study.simulator.season import simulate
