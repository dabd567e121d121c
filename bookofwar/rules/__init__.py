"""The rules, as numbers in and numbers out. The same functions run in Python and compiled."""
