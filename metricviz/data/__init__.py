"""Reads an author's CSV or TSV file into a sample's columns."""
