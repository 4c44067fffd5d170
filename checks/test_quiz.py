"""The quiz, as a file and on either site, in Chromium and Firefox."""

import pytest
from conftest import BINARY, SPECIES, lines
from selenium.webdriver.common.keys import Keys

from pages import HOSTILE


def written(folder, name, *options):
    lines("env", f"POKECORPUS_HOME={folder}", BINARY, "quiz", "-o", folder / name, *options)
    return folder / name


@pytest.fixture(scope="session")
def quiz_file(tmp_path_factory):
    return written(tmp_path_factory.mktemp("quiz"), "quiz.html")


@pytest.fixture(scope="session")
def own_quizzes(tmp_path_factory):
    folder, quizzes = tmp_path_factory.mktemp("own"), []
    for index, (start, subject) in enumerate([(0, "unicorn"), (25, "unicorn"), (25, "elf<b>")]):
        (folder / "list.txt").write_text("\n".join([HOSTILE, *SPECIES[start : start + 25]]))
        quizzes.append(written(folder, f"{index}.html", "--corpus", folder / "list.txt", "--subject", subject))
    return quizzes


@pytest.fixture
def quiz(browser, quiz_file):
    browser.open(quiz_file.as_uri())
    browser.run("localStorage.clear()")
    browser.open(quiz_file.as_uri() + "#round=7&size=20&model=pun")
    return browser


def play(page, says_real):
    """Plays a round by keyboard, and gives its names."""
    names = []
    while page["#play"].is_displayed():
        names.append(page.text("#name"))
        page.key("y" if says_real(names[-1]) else "n")
        assert ("Real" if names[-1].lower() in SPECIES else "Invented by") in page.text("#verdict")
        page.key(Keys.ENTER)
    return names


def test_a_round_is_scored_kept_and_replayed_from_its_code(quiz, quiz_file):
    assert quiz.browser.title == "Is it a Pokémon?"
    names = play(quiz, lambda name: name.lower() in SPECIES)
    assert len(set(names)) == 20
    quiz.run("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    quiz.press("#share")
    code = quiz.run("return copied")
    assert code == "7-20-pun"
    quiz.browser.refresh()
    assert quiz.text("#final") == "20 of 20 right"
    assert quiz.violations() == []

    quiz.open(quiz_file.as_uri())
    quiz["#code"].send_keys(code, Keys.ENTER)
    assert quiz.browser.current_url.endswith("#round=7&size=20&model=pun")
    assert play(quiz, lambda _: True) == names
    fakes = sum(name.lower() not in SPECIES for name in names)
    assert f"Fooled by pun50% ({fakes} of {2 * fakes})" in quiz.texts("#chart tr")


def test_a_double_click_counts_once_and_enter_always_goes_on(quiz):
    quiz.double_click("#yes")
    assert quiz.text("#progress") == "Name 1 of 20"
    verdict = quiz.text("#verdict")
    quiz.browser.refresh()
    assert verdict == quiz.text("#verdict") != ""
    quiz.double_click("#next")
    assert (quiz.text("#progress"), quiz.text("#verdict")) == ("Name 2 of 20", "")
    quiz.key("n")
    quiz["#share"].click()
    quiz.key(Keys.ENTER)
    assert quiz.text("#progress") == "Name 3 of 20"

    quiz.key(("y" + Keys.ENTER) * 17 + "y")
    quiz.double_click("#next")
    assert quiz["#summary"].is_displayed()


def test_old_results_carry_over_and_a_reset_can_be_undone(quiz):
    quiz.run("""localStorage['pokecorpus quiz: Pokémon'] = '{"blend": [1, 4]}'""")
    quiz.browser.refresh()
    before = quiz.texts("#chart tr")
    assert "Fooled by blend25% (1 of 4)" in before
    quiz.press("#forget")
    assert "Fooled by blendnone yet" in quiz.texts("#chart tr")
    quiz.press("#unforget")
    assert quiz.texts("#chart tr") == before


def test_ones_own_quiz_keeps_to_itself(browser, own_quizzes):
    def heading(index):
        browser.open(own_quizzes[index].as_uri())
        return browser.text("h1")

    assert heading(0) == "Is it a unicorn?"
    browser.key("y")
    assert "of 1)" in browser.text("#chart")
    assert heading(1) == "Is it a unicorn?"
    assert "of 1)" not in browser.text("#chart")
    assert heading(2) == "Is it an elf<b>?"
    assert not browser.texts("b")


def test_a_site_has_the_quiz_and_shares_its_address(studio):
    studio["#to-quiz"].click()
    studio.wait(lambda: studio.text("#name"))
    studio.run("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    studio.press("#share")
    assert studio.run("return copied") == studio.browser.current_url
    assert len(play(studio, lambda _: False)) == 10
    studio["#to-dex"].click()
    studio.wait(lambda: studio.texts("#dex-view:not([hidden])"))
