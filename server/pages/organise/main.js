// The organiser's page for one tournament.

import { Refusal, gameCalled } from "../api.js";
import { ask } from "../asking.js";
import { button, fill, h } from "../dom.js";
import { askForToken, fromLink, handOut, linkTo } from "../links.js";
import { main, setPlace, setTools, showAlone } from "../shell.js";
import { staffToken } from "../staff_link.js";
import { drawJudges } from "../start/judges.js";
import { LiveTournament } from "../tournament/live.js";
import { watchLink } from "../tournament/pairings.js";
import { drawRecord } from "../tournament/record.js";
import { drawSummary } from "../tournament/summary.js";
import { conductButton } from "./conduct.js";
import { drawLists } from "./panels.js";
import { drawProgress } from "./rounds.js";
import { followSeating } from "./seating.js";
import { askSettings } from "./settings.js";
import { Staff } from "./staff.js";

const HELP = "Paste the organiser's link that the server printed as it started, or the admin token.";
const LOCAL = "This link works only on this computer. For phones, start the server with --host 0.0.0.0, and open this page at the address that they will use.";

/** @param {Staff} staff */
function drawSignUp(staff) {
  const { id } = staff.live.state;
  const replace = () => staff.send("Replacing the sign-up link", "signup-link", {});
  const askReplace = () => ask("Replace the sign-up link?", "The old one stops working for good. Those who have signed up keep their own links.", "Replace", replace);
  return staff.live.part(
    "section.panel",
    ({ signup_open, tokens }) => signup_open && tokens?.signup,
    (token) => {
      if (!token) return [];
      return [
        handOut("The sign-up link", linkTo("signup", { id, token })),
        /^(localhost|127\..*|\[::1\])$/.test(location.hostname) && h("p.note", {}, LOCAL),
        h("p.hint", {}, "It is all that players need: each gets a link of their own by signing up. ", button(".link", "Replace it", askReplace)),
      ];
    },
  );
}

/** @param {string} id @param {string} admin */
async function open(id, admin) {
  const live = await LiveTournament.open(id, admin);
  const [game, judges] = await Promise.all([gameCalled(live.state.game), drawJudges(admin)]);
  const staff = new Staff(live, "admin");
  setPlace(`Organiser · ${live.state.name}`);
  setTools(
    h("a.button.quiet", { href: "/" }, "All tournaments"),
    h("a.button.quiet", { href: linkTo("tournament", { id }), target: "_blank" }, "Public page"),
    button(".quiet", "Settings", () => askSettings(staff)),
    conductButton(live),
  );
  main.className = "forms";
  fill(main, drawSummary(live, game), h("div.lists", {}, drawProgress(staff), drawSignUp(staff)), drawRecord(live), drawLists(staff, watchLink, judges));
  staff.resume();
  await Promise.all([live.follow(), followSeating(live)]);
}

const admin = await staffToken("admin");
try {
  if (admin) await open(fromLink("id") || "-", admin);
  else askForToken("For the organiser", HELP, "admin");
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.problem.status === 404) showAlone(error.message, h("a", { href: "/" }, "All tournaments"));
  else askForToken("That is not the admin token", HELP, "admin");
}
