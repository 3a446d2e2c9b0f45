"""A figure as a picture that stands alone: plain SVG, with no style sheet, and PNG."""
