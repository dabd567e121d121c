from bookofwar.api import versus
from bookofwar.board.screens.builder import Builder
from bookofwar.board.screens.suggest import Suggest
from bookofwar.rules.troops import Alignment


def test_suggest_fills_the_builder_with_an_army_for_its_budget(driver, library, monkeypatch):
    monkeypatch.setattr(Suggest, "effort", 0.1)
    builder = Builder(driver.window, library, battle=(versus("1 Ogres", "1 Ogres"), 1))
    builder.budget = 6
    driver.window.open(builder)
    driver.wait()
    for label in ("Suggest", "Lawful", "Search"):
        driver.press(label)
    driver.until(lambda: "Use this list" in driver.labels)
    driver.press("Use this list")
    assert driver.screen is builder
    assert 0 < builder.army.points <= 6
    assert {unit.troops.alignment for unit in builder.army.companies} == {Alignment.LAWFUL}


def test_closing_the_dialog_stops_the_search(driver):
    for label in ("Army builder", "Suggest"):
        driver.press(label)
    assert "Search" not in driver.labels
    driver.press("Border Watch")
    driver.press("Search")
    job = driver.screen.job
    driver.key("Esc")
    advice = job.advice.result(120)
    assert advice is None or advice.partial
