"""What a figure returns. Plain data, whose numbers may be numpy's or the tracer's."""
