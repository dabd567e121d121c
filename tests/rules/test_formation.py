import pytest

from bookofwar.rules import formation
from bookofwar.rules.ruleset import CLASSIC
from bookofwar.rules.troops import figures_for, needs_controller


@pytest.mark.parametrize(("figures", "files"), [(1, 1), (4, 4), (5, 5), (15, 5), (17, 5), (18, 6), (32, 8), (50, 10)])
def test_default_files_are_five_then_the_root_of_twice_the_figures(figures, files):
    assert formation.default_files(figures) == files


@pytest.mark.parametrize(
    ("figures", "files", "ranks"), [(5, 5, 1), (7, 5, 1), (8, 5, 2), (5, 4, 1), (6, 4, 2), (3, 1, 3)]
)
def test_a_last_rank_counts_once_half_full(figures, files, ranks):
    assert formation.ranks(figures, files) == ranks


def test_a_mounted_base_is_twice_as_deep_as_wide(t):
    assert formation.unit_width(t("Light Horse"), 5) == 20
    assert formation.unit_depth(t("Light Horse"), 10, 5) == 16
    assert formation.perimeter(t("Light Horse"), 10, 5) == 72
    assert formation.perimeter(t("Light Foot"), 10, 5) == 42


@pytest.mark.parametrize(
    ("figures", "files", "perimeter", "after"), [(20, 5, 42, 11), (8, 5, 42, 8), (7, 5, 42, 5), (20, 5, 15, 5)]
)
def test_a_deep_unit_adds_up_to_six_files_while_narrower_than_the_enemy(t, figures, files, perimeter, after):
    assert formation.files_to_wrap(CLASSIC, t("Light Foot"), figures, files, perimeter) == after


@pytest.mark.parametrize(("pool", "result"), [(3, (0, 3)), (4, (1, 0)), (11, (2, 3)), (12, (3, 0)), (99, (3, 0))])
def test_every_full_health_of_damage_removes_a_figure(t, pool, result):
    assert formation.casualties(t("Ogres"), 3, pool) == result


def test_regeneration_heals_a_point_a_figure(t):
    assert formation.regenerated(t("Trolls"), 2, 5) == 3
    assert formation.regenerated(t("Trolls"), 6, 5) == 0
    assert formation.regenerated(t("Hill Giants"), 2, 5) == 5


@pytest.mark.parametrize(("heads", "figures"), [(1, 1), (4, 1), (14, 1), (15, 2), (25, 3), (64, 6), (65, 7)])
def test_heads_round_to_the_nearest_ten_a_half_up(t, heads, figures):
    assert figures_for(t("Archers"), heads) == figures
    assert figures_for(t("Storm Giant"), heads) == heads


def test_only_the_conjured_and_the_animated_need_a_controller(t):
    names = ("Fire Elemental", "Zombies", "Classic Zombies")
    assert [needs_controller(t(name)) for name in names] == [True, True, False]
