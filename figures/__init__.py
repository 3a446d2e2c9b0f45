"""The stock topics: each one's sample, drag rules, figures and solutions, written on the public API alone."""

#: A name without a sample reads the first of these that has it, and then a project's own.
TOPICS = ("regression", "probability", "counts", "scores", "bootstrap", "constant", "honesty", "quiz")
#: These kinds come after a project's own, so that adding one never changes what a name meant.
LAST = ("classes",)
