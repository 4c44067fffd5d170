"""The studio, from the server and from the static folder, in Chromium and Firefox."""

import csv
import io
from pathlib import Path

import pytest
from conftest import pokecorpus
from selenium.webdriver.common.keys import Keys

from pages import HOSTILE

ALL_NAMES = 30


def names(page, test=bool):
    """Waits for a full list of names that all pass."""
    shown = lambda: page.texts("#names .name")  # noqa: E731
    page.wait(lambda: len(shown()) == ALL_NAMES and all(map(test, shown())))
    return shown()


def dex_names(page):
    page.settle()
    return page.texts("#dex .given-name")


def add_line(page, concept):
    page["#to-dex"].click()
    page.wait(page["#concept"].is_displayed)
    page["#concept"].send_keys(concept, Keys.ENTER)
    return dex_names(page)


def test_names_follow_the_description_and_a_part_gives_more(studio):
    studio["#theme"].send_keys("electric sheep")
    seed = studio.run("return JSON.parse(localStorage['pokecorpus settings']).seed")
    expected = pokecorpus("generate", "--theme", "electric sheep", "-n", ALL_NAMES, "--seed", seed)
    # A browser rounds differently, which may swap two puns that are all but level.
    studio.wait(lambda: len(set(studio.texts("#names .name")) & set(expected)) >= ALL_NAMES - 2)
    part = studio["#names .part"].text
    studio["#names .part"].click()
    studio.wait(lambda: all(part in parts.split("+") for parts in studio.texts("#names .parts")))
    assert studio.text("#part") == part
    assert studio.violations() == []


def test_faults_are_told_beside_their_fields(studio):
    def problem_is(words, field):
        studio.wait(lambda: words in studio.text("#problem"))
        assert studio[field].get_attribute("aria-describedby") == "problem"
        assert "--" not in studio.text("#problem")

    studio["#options summary"].click()
    studio.type("#max-length", "7.5")
    problem_is("Max length must be a whole number", "#max-length")
    studio.type("#max-length", "7")
    studio.type("#starts-with", "pika")
    studio.type("#ends-with", "chu")
    problem_is("copies of known names", "#max-length")
    assert studio.violations() == []

    for field in ["#starts-with", "#ends-with", "#max-length"]:
        studio.type(field, "")
    studio.type("#words", "Мирандель\nАэлар\nТамиор\nМиали")
    studio.wait(lambda: "4 names" in studio.text("#words-read"))
    studio["#element"].send_keys("fire")
    studio.press("#lines")
    studio.wait(lambda: studio["#element"].get_attribute("aria-invalid"))
    assert not studio.texts("#names .chip")


def test_the_temperature_goes_back_to_auto(studio):
    studio["#options summary"].click()
    assert studio["#temperature"].accessible_name.startswith("Temperature")
    studio["#temperature"].send_keys(Keys.RIGHT)
    assert studio.text("#heat") == "0.55"
    studio.press("#auto")
    assert studio.text("#heat") == "auto"


def test_markup_in_a_list_stays_text(studio):
    studio["#options summary"].click()
    studio.type("#starts-with", HOSTILE)
    studio.type("#words", f"{HOSTILE}abracadabra\nbarbara\nclarabella\ncassandra\n")
    names(studio, lambda name: name.startswith(HOSTILE))
    assert not studio.texts("b")


def test_old_favourites_carry_over_and_a_double_click_takes_one(studio, site):
    studio.run("""localStorage['pokecorpus favourites'] = '["Ana", "=Bo", "Cy"]'""")
    studio.browser.refresh()
    first = names(studio)[0]
    studio.double_click("#favourites .name")
    assert studio.texts("#favourites .name") == ["=Bo", "Cy"]
    studio.press("#restar")
    with studio.other_tab(site):
        assert names(studio)[0] == first
        studio.double_click("#names .name")
    studio.wait(lambda: studio.texts("#favourites .name") == ["Ana", "=Bo", "Cy", first])
    saved = studio.download("#download-favourites", "favourites.csv")
    assert saved.read_text("utf-8-sig") == f"name\nAna\n'=Bo\nCy\n{first}\n"


def test_a_dex_is_picked_typed_locked_rolled_and_undone(studio):
    first = add_line(studio, "electric sheep")
    alternative = studio["#dex .alternatives button"].text
    studio.press("#dex .alternatives button")
    assert dex_names(studio) == [alternative, *first[1:]]
    assert studio["#dex .alternatives button"].text == first[0]

    studio.press("#dex .lock")
    studio.type("#dex tr:nth-child(3) .given-name", "Pikachoo" + Keys.ENTER)
    studio.type("#dex tr:nth-child(3) .types", "eletric" + Keys.ENTER)
    studio.press("#dex .roll-line")
    rolled = dex_names(studio)
    assert rolled[:2] == [alternative, "Pikachoo"]
    assert rolled[2] not in first
    assert "eletric" in studio.text("#dex tr:nth-child(3) .problem").lower()
    assert studio.violations() == []

    studio.press("#dex tr:nth-child(4) .roll")
    assert dex_names(studio)[2] != rolled[2]
    studio.press("#dex .remove-line")
    assert dex_names(studio) == []
    for _ in range(2):
        studio.press("#undo")
    assert dex_names(studio) == rolled
    assert "Name = Pikachoo" in studio.download("#save-pbs", "pokemon_dex.txt").read_text("utf-8-sig")


def test_hasty_hands_lose_nothing(studio):
    for concept in ["fire fox", "ice owl", "stone crab"]:
        lines = add_line(studio, concept)
    studio.run("for (const button of [...document.querySelectorAll('.remove-line')].slice(0, 2)) button.click()")
    assert dex_names(studio) == lines[6:]

    studio.type("#dex .given-name", "Crabble")
    studio["#dex .lock"].click()
    studio.type("#dex .concept", "marble crab")
    studio.browser.refresh()
    studio.wait(lambda: studio.texts("#dex .concept")[:1] == ["marble crab"])
    saved = studio.download("#save-dex", "dex.csv")
    studio.press("#clear-dex")
    studio.browser.refresh()
    studio.press("#undo")
    assert dex_names(studio) == ["Crabble", *lines[7:]]

    studio.press("#clear-dex")
    studio.upload("#dex-file", saved)
    studio.wait(lambda: dex_names(studio))
    studio.press("#roll-all")
    assert set(dex_names(studio)) & {"Crabble", *lines} == {"Crabble"}


def test_a_sheet_comes_back_with_the_makers_cells(studio):
    Path("ideas.csv").write_bytes(
        'name;concept;notes\r\nÉclairon;;"café; 007"\r\n;ghost lantern;<b>\r\n'.encode("cp1252")
    )
    studio["#to-dex"].click()
    studio.upload("#dex-file", "ideas.csv")
    studio.wait(lambda: len(dex_names(studio)) == 2)
    studio.press("#roll-all")
    shown = dex_names(studio)
    saved = studio.download("#save-dex", "ideas.csv")
    rows = list(csv.DictReader(io.StringIO(saved.read_text("cp1252")), delimiter=";"))
    assert [(row["name"], row["notes"]) for row in rows] == [("Éclairon", "café; 007"), (shown[1], "<b>")]

    Path("picture.csv").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    studio.upload("#dex-file", "picture.csv")
    studio.wait(lambda: studio.text("#dex-problem"))
    assert dex_names(studio) == shown


def test_work_survives_a_reload_another_tab_and_a_move(studio, site):
    studio["#theme"].send_keys("ice owl")
    studio["#options summary"].click()
    studio.type("#words", "Aelar\nMialee\nThamior")
    line = add_line(studio, "fire fox")
    studio.press("#dex .lock")
    with studio.other_tab(site):
        both = add_line(studio, "stone crab")
    assert both[:3] == line
    studio.wait(lambda: dex_names(studio) == both)

    def is_all_there():
        studio.wait(lambda: dex_names(studio) == both)
        assert studio["#dex .lock"].get_attribute("aria-pressed") == "true"
        assert studio.texts("#theme, #words") == ["ice owl", "Aelar\nMialee\nThamior"]

    studio.browser.refresh()
    is_all_there()
    backup = studio.download("#save-backup", "pokecorpus-studio.json")
    studio.run("localStorage.clear()")
    studio.browser.refresh()
    assert dex_names(studio) == []
    studio.upload("#backup-file", backup)
    is_all_there()


def test_refused_storage_is_told_and_the_page_still_works(studio):
    studio.run("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    first = names(studio)[0]
    studio.press("#names .name")
    assert "refuses to store" in studio.text("#storage-notice")
    assert studio.texts("#favourites .name") == [first]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_whole_names_at_once(studio, site, scheme):
    if studio.browser.name != "chrome":
        pytest.skip("only Chromium can stand in for a phone")
    emulate = studio.browser.execute_cdp_cmd
    emulate("Emulation.setDeviceMetricsOverride", {"width": 390, "height": 664, "deviceScaleFactor": 1, "mobile": True})
    emulate("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
    try:
        names(studio)
        assert studio["#names li:nth-child(6)"].rect["y"] < 600
        assert studio.broken_words(".name") == []
        assert studio.violations() == []
        add_line(studio, "fire fox")
        assert studio.run("return document.documentElement.scrollWidth") == 390
        assert studio.violations() == []

        studio["#to-quiz"].click()
        studio.wait(lambda: studio.text("#name"))
        assert studio.violations() == []
        studio.key(("y" + Keys.ENTER) * 10)
        assert studio.broken_words("#recap th") == []
        assert studio.violations() == []
    finally:
        emulate("Emulation.clearDeviceMetricsOverride", {})
        emulate("Emulation.setEmulatedMedia", {"features": []})
