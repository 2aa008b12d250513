"""A visitor with a browser of their own, who knows no rule and goes by what the page lights up."""

import random
from pathlib import Path
from urllib.parse import urlencode

from tests.server.hosting import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    # A test's page is closed before optimising its scripts could pay.
    "--js-flags=--max-opt=1",
]
# For the headless shell: fewer processes to start, and to pass each request and each frame between.
SHELL_FLAGS = [
    "--disable-site-isolation-trials",
    "--disable-software-rasterizer",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
]
WIDE, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
SIZES = [{"width": w, "height": h} for w, h in ((360, 740), (768, 1024), (1000, 700), (1440, 900))]
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"

_LAYOUT_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
_KINDS = {
    "aim": "[data-light=aim]",
    "own": ".prompt > .answers .primary:enabled",
    "card": "[data-light=able]",
    "plain": ".prompt > .answers button:not(.primary, [aria-pressed=true])",
}
# Waits for a decision, and says where to click for the first of the kinds that the page offers.
_WHERE_TO_CLICK = """async ([kinds, luck]) => {
  const ready = ".prompt[aria-busy=false]:is([data-status=finished], :not([data-decision='']))";
  for (const until = Date.now() + 60_000; !document.querySelector(ready); ) {
    if (Date.now() > until) throw new Error("no decision came");
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  if (document.querySelector(ready).dataset.status === "finished") return null;
  const [kind, selector] = kinds.find(([, selector]) => document.querySelector(selector));
  const all = document.querySelectorAll(selector);
  const element = all[Math.floor(luck * all.length)];
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect();
  return [kind, box.left + 8, box.top + box.height / 2];
}"""


def link(server, page, **parts):
    return f"{server.address}/{page}#{urlencode(parts)}"


class Visitor:
    def __init__(self, browser, viewport=WIDE, scale=0.25):
        """The page is laid out at full size, but painted small: with no GPU, painting is most of the cost."""
        self.context = browser.new_context(
            viewport=viewport, device_scale_factor=scale, reduced_motion="reduce"
        )
        self.page = page = self.context.new_page()
        self.complaints, self.requested, self.clicked = [], [], []
        page.set_default_timeout(60_000)
        page.on("console", lambda said: said.type == "error" and self.complaints.append(said.text))
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("dialog", lambda alert: (self.complaints.append("a script ran"), alert.dismiss()))
        page.on("request", lambda request: self.requested.append(request.url))
        self._luck = random.Random(3)

    def open(self, address):
        self.page.goto(address)
        return self

    def sit(self, server, match, role):
        return self.open(link(server, "play", match=match.id, token=match.tokens[role]))

    def press(self, name, within=":root"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).click()

    def sees(self, words, within="body"):
        self.page.locator(within).get_by_text(words).first.wait_for()

    def holds(self, names):
        """Those that are anywhere in the page, shown or not."""
        content = self.page.content()
        return {name for name in names if name in content}

    def download(self, name, folder):
        with self.page.expect_download() as coming:
            self.press(name)
        coming.value.save_as(file := folder / coming.value.suggested_filename)
        return file

    def rule(self, title, reason):
        """Sends the ruling whose form is open."""
        self.page.get_by_role("textbox", name="Reason").fill(reason)
        self.press(title, "dialog")
        self.page.locator("dialog [name=reason]").wait_for(state="detached")

    def is_asked(self, decision):
        """Waits until that decision is on show, and can be answered."""
        self.page.locator(f".prompt[aria-busy=false][data-decision={decision['id']}]").wait_for()
        return self

    def tap(self, key):
        """On a card, a seat or a slot. It waits for all that this sets off."""
        self.page.locator(f'.stage [data-key="{key}"]').click()
        self.page.locator(".prompt[aria-busy=false]").wait_for()

    def click_something(self):
        """One click towards an answer, once there is a decision. False if the match is over."""
        # After a while it does only what it must, so that it soon loses.
        rest = ("card", "plain") if self.clicked.count("own") < 6 else ("plain", "card")
        aims = self.clicked[-1:] != ["aim"] and self._luck.random() < 0.7
        first = ("aim", "own") if aims else ("own", "aim")
        kinds = [[kind, _KINDS[kind]] for kind in (*first, *rest)]
        if (found := self.page.evaluate(_WHERE_TO_CLICK, [kinds, self._luck.random()])) is None:
            return False
        self.clicked.append(found[0])
        self.page.mouse.click(*found[1:])
        return True

    def serious_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text() + ";null")
        options = {"resultTypes": ["violations"], "preload": False, "selectors": False}
        found = self.page.evaluate("(options) => axe.run(options).then((run) => run.violations)", options)
        return [
            (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def layout_faults(self, sizes=SIZES):
        """At each size of window: what scrolls sideways, and text that is cut off, covered or too small."""
        before, faults = self.page.viewport_size, []
        for size in sizes:
            self.page.set_viewport_size(size)
            faults += [f"at {size['width']} px, {fault}" for fault in self.page.evaluate(_LAYOUT_FAULTS)]
        self.page.set_viewport_size(before)
        return faults
