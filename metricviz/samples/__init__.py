"""The stock kinds of sample, each with its generator, its drag rules and its controls."""
