"""Files and arrays, made into immutable samples."""
