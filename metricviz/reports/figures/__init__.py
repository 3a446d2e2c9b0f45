"""The figures of a report. Each takes `cases`."""
