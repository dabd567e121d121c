"""A small widget kit. Screens are laid out in points, afresh for each frame, and scaled to the window."""
