"""A model's predictions as a page: an essay template on the ordinary engine."""
