"""The compiled one-line fight that prices troops."""
