"""From one Markdown source to a page's HTML, and the data that brings it to life."""
