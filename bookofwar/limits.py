"""The most that we accept, well above real use. The manual lists these."""

FILE_BYTES = 2_000_000
ROWS_IN_SHEET = 10_000
NAME_LETTERS = 100
TEXT_LETTERS = 2000  # a description or a note
TYPES_IN_ROSTER = 2000
UNITS_IN_ARMY = 200  # leaders included
FIGURES_IN_ARMY = 10_000
TILES = 400
TABLE_INCHES = 1200
TURNS = 1000
SEED = 2**63 - 1
WORKERS = 256
DUEL_TRIALS = 1_000_000_000
TYPES_IN_TABLE = 300  # each way; also in a list to price against, or to balance
PRICE = 10_000

# A troop type's figures.
COST = 100_000
INCHES = 240  # move and range
ARMOR = 12
HEALTH = 100
DICE = 20  # attacks and rate
DAMAGE = 100
WIDTH = 24
ABILITY = 240
