"""Predicting a probability."""
