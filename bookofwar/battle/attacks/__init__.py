"""Melee, shooting and magic, and the losses that they cause."""
