"""What an author declares in Python: samples, metrics, figures, actions and controls; and finding them."""
