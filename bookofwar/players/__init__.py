"""Computer players: a side's view in, orders out."""
