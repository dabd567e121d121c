"""Turning the rules into machine code, and running it on every core."""
