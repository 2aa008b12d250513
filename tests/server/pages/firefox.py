"""A visitor in Firefox, driven by Selenium, since Playwright can drive only a build of its own."""

import re

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.support.ui import WebDriverWait

from tests.server.hosting import environment

_OFF = [
    "app.normandy.enabled",
    "browser.newtab.preload",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "datareporting.usage.uploadEnabled",
    "dom.push.connection.enabled",
    "extensions.blocklist.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    # These two keep it from starting processes that no test needs.
    "dom.ipc.processPrelaunch.enabled",
    "fission.autostart",
    # A download would open a panel over the page.
    "browser.download.alwaysOpenPanel",
]
_PREFERENCES = {
    **dict.fromkeys(_OFF, False),
    # The pages are at 127.0.0.1, so whatever else would call home finds no host, and no proxy to ask.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "browser.download.folderList": 2,
    "devtools.console.stdout.content": True,
    "ui.prefersReducedMotion": 1,
    # With no GPU, painting is most of the cost.
    "layout.css.devPixelsPerPx": "0.5",
    "layout.frame_rate": 20,
}
# What comes of a page being drawn anew, or left, at that moment.
_REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    JavascriptException,
    StaleElementReferenceException,
)
_ROLES = {
    "button": "button, [role=button], summary",
    "link": "a[href]",
    "field": "input, select, textarea",
}
# Only the topmost dialog can be used while one is open.
_FIND = """const [selector, name] = arguments;
const names = (each) => [each.ariaLabel, ...[each, ...each.labels ?? []].map((part) => part.innerText)];
const fits = (text) => new RegExp(name, "im").test(text?.trim() ?? "");
const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
return [...scope.querySelectorAll(selector)]
  .find((each) => each.checkVisibility() && !each.disabled && names(each).some(fits));
"""


class FirefoxVisitor:
    def __init__(self, program, geckodriver, folder):
        """Given both programs, Selenium does not run its manager, which downloads and sends statistics."""
        options = webdriver.FirefoxOptions()
        options.binary_location = program
        options.add_argument("--headless")
        for name, value in {**_PREFERENCES, "browser.download.dir": str(folder)}.items():
            options.set_preference(name, value)
        self._folder, self._log, self._read = folder, folder / "firefox.log", 0
        env = environment(HOME=str(folder), MOZ_HEADLESS_WIDTH="683", MOZ_HEADLESS_HEIGHT="450")
        service = webdriver.FirefoxService(geckodriver, log_output=str(self._log), env=env)
        self.driver = webdriver.Firefox(options, service)
        self.driver.set_script_timeout(90)

    def complaints(self):
        """What the pages have thrown since this was last asked."""
        text = self._log.read_text(errors="replace")
        fresh, self._read = text[self._read :], len(text)
        thrown = re.findall(r"(?m)^JavaScript error: (?:http|file|blob):.*", fresh)
        # Firefox fails the requests of a page that is being left.
        return [each for each in thrown if not re.search("NetworkError|AbortError", each)]

    def until(self, holds, what):
        wait = WebDriverWait(
            self.driver, 60, poll_frequency=0.05, ignored_exceptions=(*_REDRAWN, FileNotFoundError)
        )
        try:
            return wait.until(lambda _: holds())
        except TimeoutException:
            raise AssertionError(f"{what} never came. The page says:\n{self.text()}") from None

    def open(self, address):
        # Or an address that differs only after its # would not load the page again.
        self.driver.get("about:blank")
        self.driver.get(address)
        return self

    def text(self, within="body"):
        """A script that a page's leaving cuts short gives None."""
        script = "return document.querySelector(arguments[0])?.innerText"
        return self.driver.execute_script(script, within) or ""

    def sees(self, words, within="body"):
        self.until(lambda: words.lower() in self.text(within).lower(), f'"{words}" in {within}')

    def use(self, role, name, act):
        """`name` is a pattern for a line of its visible name. The page may draw it anew at any moment."""

        def used():
            found = self.driver.execute_script(_FIND, _ROLES.get(role, role), f"^(?:{name})")
            return found and [act(found)]

        return self.until(used, f'The {role} "{name}"')[0]

    def press(self, name, role="button"):
        self.use(role, f"{name}$", lambda found: found.click())

    def check(self, name):
        """By its label, since a page may draw the box itself."""
        self.use("label", name, lambda found: found.click())

    def fill(self, name, text):
        self.use("field", name, lambda found: found.send_keys(text))

    def download(self, name, suffix):
        earlier = set(self._folder.iterdir())
        self.press(name)

        def finished():
            files = [file for file in set(self._folder.glob(f"*{suffix}")) - earlier if file.stat().st_size]
            return not any(self._folder.glob("*.part")) and files

        [file] = self.until(finished, "The download")
        return file
