"""Times the static page in Chromium, and prints rows of a table: `page.py FOLDER`."""

import functools
import http.server
import os
import shutil
import statistics
import sys
import threading

from measure import duration, row
from selenium import webdriver

SENTENCE = "a grumpy tortoise who bakes bread"
FIRST_NAMES = """
const done = arguments[0];
(function look() { document.querySelector("#names li") ? done(performance.now()) : setTimeout(look, 5) })();
"""
# Types as a person would, and gives the time from each key until its names are shown.
KEYSTROKES = """
const [text, done] = arguments, box = document.getElementById("theme"), list = document.getElementById("names");
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const idle = async () => { while (list.ariaBusy === "true") await pause(1) };
(async () => {
  const times = [];
  await pause(1000);
  for (const letter of text) {
    const start = performance.now();
    box.value += letter;
    box.dispatchEvent(new Event("input"));
    await idle();
    times.push(performance.now() - start);
    await pause(100);
  }
  done(times);
})();
"""


def main() -> None:
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=sys.argv[1])
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), files)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for argument in ["--headless", "--disable-background-networking"] + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as browser:
        browser.get(f"http://127.0.0.1:{server.server_port}/")
        row("static page: first names", duration(browser.execute_async_script(FIRST_NAMES) / 1000), "", "")
        times = [time / 1000 for time in browser.execute_async_script(KEYSTROKES, SENTENCE)]
    row("static page: a keystroke", f"{duration(statistics.median(times))}, at worst {duration(max(times))}", "", "")


if __name__ == "__main__":
    main()
