"""Worlds and computations that the claims of several chapters use."""
