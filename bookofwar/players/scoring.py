"""The captain's judgement: a small network turns an option's features into a score, and its role leans on that."""

from bookofwar.battle.orders import Kind
from bookofwar.battle.state import NOBODY
from bookofwar.players.features import FEATURES, SITUATIONS, Feature, Situation
from bookofwar.players.memory import Memory, Option, Staff
from bookofwar.players.weights import HIDDEN, Network, Role


def note(option: Option, feature: Feature, value: float) -> None:
    option.features[feature] = value


def noted(option: Option, feature: Feature) -> float:
    return option.features[feature]


def observe(staff: Staff, situation: Situation, value: float) -> None:
    staff.situation[situation] = value


def new_option(memory: Memory, kind: Kind) -> Option:
    """The next in the list, blank. The list must have room."""
    option = memory.options[memory.staff.options]
    memory.staff.options += 1
    option.kind, option.mark, option.volley, option.urge = kind, NOBODY, 0.0, 0.0
    for feature in range(FEATURES):
        option.features[feature] = 0.0
    return option


def prime(staff: Staff, network: Network) -> None:
    for node in range(HIDDEN):
        staff.primed[node] = network.bias[node]
    for situation in range(SITUATIONS):
        value, row = staff.situation[situation], situation * HIDDEN
        if value:
            for node in range(HIDDEN):
                staff.primed[node] += value * network.situations[row + node]


def judge(staff: Staff, network: Network, option: Option) -> float:
    score, sums, weights = 0.0, staff.sums, network.features
    for node in range(HIDDEN):
        sums[node] = staff.primed[node]
    for feature in range(FEATURES):
        value, row = option.features[feature], feature * HIDDEN
        if value:
            score += value * network.direct[feature]
            for node in range(HIDDEN):
                sums[node] += value * weights[row + node]
    for node in range(HIDDEN):
        score += max(sums[node], 0.0) * network.out[node]
    return score


def score_options(memory: Memory, network: Network, role: Role) -> None:
    staff, leanings = memory.staff, memory.weights.leanings
    prime(staff, network)
    for number in range(staff.options):
        option = memory.options[number]
        if role != Role.LINE and role != Role.SHOOTER:
            for feature in range(FEATURES):
                option.urge += option.features[feature] * leanings[role * FEATURES + feature]
        option.score = option.urge + judge(staff, network, option)


def best_option(memory: Memory) -> int:
    best = 0
    for number in range(1, memory.staff.options):
        if memory.options[number].score > memory.options[best].score:
            best = number
    return best
