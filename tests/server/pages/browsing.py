"""A visitor with a browser of their own, who knows no rule and goes by what the page lights up."""

import random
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
]
WIDE, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 780}
SCRIPT = "<script>alert(1)</script><img src=x onerror=alert(2)>"

# The middle of each thing that can be clicked, where nothing else lies over it.
_CLICKABLE = """() => {
  const prompt = document.querySelector(".prompt[aria-busy=false]");
  if (prompt?.dataset.status === "finished") return {finished: true};
  if (!prompt?.dataset.decision) return null;
  const spots = (selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
    const box = element.getBoundingClientRect();
    const [x, y] = [box.left + Math.min(box.width / 2, 14), box.top + box.height / 2];
    return element.contains(document.elementFromPoint(x, y)) ? [[x, y]] : [];
  });
  return {
    decision: prompt.dataset.decision,
    aims: spots("[data-light=aim]"),
    own: spots(".prompt > .answers .primary:enabled"),
    cards: spots("[data-light=able]"),
    plain: spots(".prompt > .answers button:not(.primary, [aria-pressed=true])"),
  };
}"""


def link(server, page, **parts):
    return f"{server.address}/{page}#{urlencode(parts)}"


class Visitor:
    def __init__(self, browser, viewport=WIDE, scale=0.25):
        """The page is laid out at full size, but painted small: with no GPU, painting is most of the cost."""
        self.context = browser.new_context(viewport=viewport, device_scale_factor=scale)
        self.page = page = self.context.new_page()
        self.complaints, self.requested, self.clicked = [], [], []
        page.set_default_timeout(12_000)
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

    def click_something(self, keenness=0.7):
        """One click towards an answer, once there is a decision. False if the match is over."""
        found = self.page.wait_for_function(_CLICKABLE, polling=20).json_value()
        if found.get("finished"):
            return False
        keen = self._luck.random() < keenness
        kinds = ("aims", "own", "cards", "plain") if keen else ("aims", "own", "plain", "cards")
        kind = next(kind for kind in kinds if found[kind])
        if kind == "aims" and found["own"] and self._luck.random() < 0.3:
            kind = "own"
        self.clicked.append(kind)
        self.page.mouse.click(*self._luck.choice(found[kind]))
        return True

    def serious_faults(self):
        self.page.evaluate(AXE.read_text() + ";null")
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then((run) => run.violations)")
        return [
            (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
