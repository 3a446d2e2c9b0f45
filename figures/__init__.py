"""The stock figures. They are written as an author's would be."""
