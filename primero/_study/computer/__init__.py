"""A computer player. It weighs each option by playing the hand out against imagined rivals."""
