"""A browser, and short words for driving the pages with it."""

import contextlib
import os
import shutil
from pathlib import Path

from conftest import ROOT
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

HOSTILE = "</script><b>"
AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = "--headless --disable-gpu --disable-background-networking --disable-component-update --disable-sync"
    for argument in quiet.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(argument)
    many_downloads = {"profile.default_content_setting_values.automatic_downloads": 1}
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads), **many_downloads})
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads = browser, Path(downloads)
        self.run = browser.execute_script

    def open(self, url):
        self.browser.get("about:blank")
        self.browser.get(url)

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.run(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.value || e.textContent)", selector
        )

    def text(self, selector):
        return "".join(self.texts(selector))

    def wait(self, condition):
        return WebDriverWait(self.browser, 20, 0.03).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: not self.texts("[aria-busy='true']"))

    def press(self, selector):
        """By keyboard, since two quick clicks at one place would be a double click."""
        self[selector].send_keys(Keys.SPACE)
        self.settle()

    def type(self, selector, text):
        self[selector].send_keys(Keys.CONTROL, "a")
        self[selector].send_keys(text or Keys.DELETE)

    def key(self, key):
        webdriver.ActionChains(self.browser).send_keys(key).perform()

    def double_click(self, selector):
        self.run("arguments[0].scrollIntoView({block: 'center'})", self[selector])
        webdriver.ActionChains(self.browser, 0).click(self[selector]).pause(0.08).click().perform()

    def download(self, selector, name):
        path = self.downloads / name
        path.unlink(missing_ok=True)
        self.press(selector)
        self.wait(lambda: path.exists() and path.stat().st_size)
        return path.replace(name)

    def upload(self, selector, path):
        self.run("arguments[0].hidden = false", self[selector])
        self[selector].send_keys(str(Path(path).absolute()))
        self.run("arguments[0].hidden = true", self[selector])

    @contextlib.contextmanager
    def other_tab(self, url):
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.browser.get(url)
        yield
        self.browser.close()
        self.browser.switch_to.window(first)

    def violations(self):
        """What axe-core finds."""
        script = "axe.run().then(found => arguments[0](found.violations.map(v => [v.id, v.nodes[0].html])))"
        return self.browser.execute_async_script(AXE.read_text() + ";" + script)

    def broken_words(self, selector):
        """The one-word texts that take more than one line."""
        script = """return [...document.querySelectorAll(arguments[0])].filter(e => {
            const range = document.createRange();
            range.selectNodeContents(e);
            return !/[ -]/.test(e.textContent) && range.getClientRects().length > 1;
        }).map(e => e.textContent)"""
        return self.run(script, selector)
