from bookofwar.battle.orders import Kind, row_of


def test_every_kind_of_order_finds_its_own_row():
    assert [row_of(kind).kind for kind in Kind] == list(Kind)
