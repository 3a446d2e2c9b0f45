"""What several topics draw or drag with."""
