"""Two ways to draw the same marks: Bokeh models for the live picture, and SVG for the still one."""
