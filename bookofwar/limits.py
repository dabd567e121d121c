"""The most that we accept, well above real use. The manual lists these."""

UNITS_IN_ARMY = 200  # leaders included
TILES = 400
TABLE_INCHES = 1200
SEED = 2**63 - 1
