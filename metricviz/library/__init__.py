"""Finds a project's definitions, and binds them to samples."""
