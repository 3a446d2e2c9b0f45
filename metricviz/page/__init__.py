"""From text and samples to a page: its HTML, and the program and assets that bring it to life."""
