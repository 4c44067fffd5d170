import os
import shutil
from pathlib import Path

import pytest
from conftest import BINARY, SPECIES, pokecorpus, serving
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</script><b>"


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = "--headless --disable-gpu --disable-background-networking --disable-component-update --disable-sync"
    for argument in quiet.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path)})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
    )


def wait(browser, condition):
    return WebDriverWait(browser, 20, 0.05).until(lambda _: condition())


def play(browser, says_real):
    """Plays a round by keyboard, and gives its names."""
    names = []
    while find(browser, "#play").is_displayed():
        names.append(find(browser, "#name").text)
        browser.switch_to.active_element.send_keys("y" if says_real(names[-1]) else "n")
        assert ("Real" if names[-1].lower() in SPECIES else "Invented by") in find(browser, "#verdict").text
        browser.switch_to.active_element.send_keys(Keys.ENTER)
    return names


def test_the_quiz_scores_replays_and_remembers(browser):
    pokecorpus("quiz", "-o", "quiz.html")
    browser.get(Path("quiz.html").absolute().as_uri() + "#round=7&size=20&model=blend")
    assert browser.title == "Is it a Pokémon?"
    link = find(browser, "#replay").get_attribute("href")
    names = play(browser, lambda name: name.lower() in SPECIES)
    assert len(set(names)) == 20
    assert find(browser, "#final").text == "20 of 20 right"
    browser.get("about:blank")
    browser.get(link)
    assert play(browser, lambda _: True) == names
    fakes = sum(name.lower() not in SPECIES for name in names)
    assert 4 < fakes < 16
    assert f"Fooled by blend50% ({fakes} of {2 * fakes})" in texts(browser, "#chart tr")


def test_markup_in_a_quiz_stays_text(browser):
    Path("list.txt").write_text("\n".join(f"{HOSTILE}{name}" for name in SPECIES[:40]))
    pokecorpus("quiz", "--corpus", "list.txt", "--subject", "<b>elf", "-o", "quiz.html")
    browser.get(Path("quiz.html").absolute().as_uri())
    assert find(browser, "h1").text == "Is it a <b>elf?"
    assert not texts(browser, "b")


def test_the_generator_follows_the_form(browser):
    def names_are(test):
        return wait(browser, lambda: (names := texts(browser, "#names button")) and all(map(test, names)) and names)

    with serving(BINARY, "serve", "--port", 0) as url:
        browser.get(url)
        find(browser, "#starts-with").send_keys("volt")
        first = names_are(lambda name: name.startswith("Volt"))[0]
        find(browser, "#names button").send_keys(Keys.SPACE)
        find(browser, "#max-length").send_keys("3")
        wait(browser, lambda: "Beginning has 4 characters" in find(browser, "#problem").text)
        assert find(browser, "#starts-with").get_attribute("aria-describedby") == "problem"

        browser.refresh()
        assert texts(browser, "#favourites button") == [first]
        find(browser, "#download-favourites").click()
        wait(browser, lambda: Path("favourites.csv").exists() and Path("favourites.csv").stat().st_size)
        assert Path("favourites.csv").read_text("utf-8-sig") == f"name\n{first}\n"
        find(browser, "#lines").click()
        wait(browser, lambda: texts(browser, "#names.lines .chip"))
        find(browser, "#lines").click()
        find(browser, "#starts-with").send_keys(HOSTILE)
        find(browser, "#words").send_keys(f"{HOSTILE}abracadabra\nbarbara\n")
        names_are(lambda name: name.startswith(HOSTILE))
        assert not texts(browser, "b")
        find(browser, "nav a[href='/quiz']").click()
        assert len(play(browser, lambda _: False)) == 10
