"""Scores and a threshold."""
