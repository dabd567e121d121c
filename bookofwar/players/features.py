"""What the captain knows of a choice, as numbers of about -1 to 1. `weights.json` goes by these names.

Points are counted against the stake that the unit itself is. A new member has no weight until the captain is retrained.
"""

from enum import IntEnum, auto


class Situation(IntEnum):
    """The same for all of a unit's options."""

    SPEED = 0
    FASTER = auto()  # than the nearest enemy
    RANGE = auto()
    OUTRANGES = auto()
    SHOOTS = auto()  # its best shot or spell at any enemy near
    FIGHTS = auto()  # what a charge at its target would gain
    FRAIL = auto()  # the share of it that the worst first blow would take
    SOLO = auto()
    LED = auto()
    FLIES = auto()
    SPLITS = auto()  # it may move again after a shot
    PIKES = auto()
    WIDTH = auto()
    RANKS = auto()
    HEALTH = auto()
    HIDDEN = auto()
    HAS_SHOT = auto()
    IN_MELEE = auto()
    KEPT_SAFE = auto()
    STAKE = auto()  # beyond its price
    SHARE = auto()  # of its army
    DISTANCE = auto()  # to the nearest enemy
    LEAD = auto()  # its army's, in points standing
    LEAD_ON_TIME = auto()  # in shares lost, which decide at the turn limit
    OUTSHOT = auto()
    ENGAGED = auto()  # the share of its army that is in melee
    LATE = auto()
    FOUL = auto()
    NO_ENEMY = auto()  # none is in sight, as when it deploys first
    MOVES_FIRST = auto()
    TARGET_BUSY = auto()  # it is fighting a friend
    TARGET_SHOOTS = auto()
    LOCAL_ODDS = auto()  # of the friends and foes near it


class Feature(IntEnum):
    """Of one option."""

    # The move.
    STAYS = 0
    SPENDS = auto()  # the share of its move
    BACKS = auto()
    SIDESTEPS = auto()
    TURNS_ABOUT = auto()
    PROGRESS = auto()  # turns of marching saved on the way to its goal
    DETOUR = auto()  # round the friends that would then be in the way
    ASTRAY = auto()  # it faces away from its goal
    AVERTED = auto()  # it faces away from the nearest enemy
    # The place.
    NEAREST = auto()  # the distance to an enemy
    AHEAD = auto()  # of the line of battle
    SLOW = auto()
    SLOW_AHEAD = auto()
    COVER = auto()
    HIGH = auto()
    BAD_FOOTING = auto()
    CORNERED = auto()  # near an edge of the table
    ROOM = auto()  # to retire into
    # What it can shoot or cast.
    FIRE_NOW = auto()
    FIRES = auto()
    FIRE_NEXT = auto()  # standing still next turn
    FIRE_SOON = auto()  # after half a move more
    MOVE_KEPT = auto()  # for after the shot
    # What can shoot it, or cast at it.
    SHOT = auto()
    SHOT_ON_THE_MOVE = auto()
    SHOT_ALONE = auto()  # by those who have nothing else in range
    SHOT_SOON = auto()  # by those who need a turn to get a line on it
    # What can charge it.
    CHARGERS = auto()
    CHARGED = auto()  # the share of it that their first blows would take
    CHARGED_NET = auto()  # what they would gain by the whole melee
    CHARGED_ALONE = auto()  # by those who can reach nothing else
    CHARGED_PAST_FRIEND = auto()
    CHARGED_WHEN_FREE = auto()  # by those who are in melee now
    CHARGED_SOON = auto()  # in two turns
    BAIT = auto()  # what they would lose by it
    MARGIN = auto()  # by which the nearest charge falls short
    # What it could charge.
    OPENING = auto()
    OPENING_TO_JOIN = auto()  # an enemy that is in melee
    OPENING_ON_FLANK = auto()
    FIRST_STRIKE = auto()  # at an enemy that comes on and falls short
    ATTRACTION = auto()  # good fights, by their nearness
    REPULSION = auto()  # bad ones
    # Its friends.
    SUPPORT = auto()  # those who could come to its help
    APART = auto()
    MASKS = auto()  # their fire
    BLOCKS = auto()  # their way to the enemy
    SCREENS = auto()  # it stands between the enemy and a shooter, or one that is kept safe
    # A charge, or a melee that it stays in.
    CHARGE = auto()
    FIRST_BLOW = auto()  # the share of the enemy
    FIRST_POINTS = auto()
    WINS = auto()
    LOSES = auto()
    GAIN = auto()
    ON_PIKES = auto()
    ON_REAR = auto()
    ON_FLANK = auto()
    JOINS = auto()  # a friend's melee
    SILENCES = auto()  # the enemy's shots
    SPOILS_FIRE = auto()  # its friends' shots
    SECONDED = auto()  # friends who have yet to move could charge it too
    PINS = auto()  # an enemy that could have charged a friend
    RESCUES = auto()  # one who is kept safe, whom that enemy could reach
    WITHDRAWS = auto()
    # Deployment.
    OFF_CENTRE = auto()
    OFF_ARMY = auto()  # from the middle of those already set down
    SET_BACK = auto()
    WIDENED = auto()
    BLIND_AHEAD = auto()
    RIDES = auto()  # as a leader. The rest describe the unit that it joins.
    HOST_SIZE = auto()
    HOST_SHOOTS = auto()
    HOST_SPEED = auto()
    HOST_ARMOR = auto()
    SLOWS_HOST = auto()


SITUATIONS, FEATURES = len(Situation), len(Feature)


def squash(value: float) -> float:
    """About twice a small value, and never beyond 2 either way."""
    return 2 * value / (1 + abs(value))
