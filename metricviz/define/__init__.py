"""What an author defines in Python: samples, metrics, figures, actions and controls. All plain records."""
