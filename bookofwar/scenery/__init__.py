"""Paints a battlefield from its outlines, one square at a time and at any scale. It needs no display."""
