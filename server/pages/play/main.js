// The page of a seat or a spectator.

import { Refusal, gameCalled } from "../api.js";
import { fill, h } from "../dom.js";
import { main, setPlace, showAlone } from "../shell.js";
import { fromLink, tidy } from "../links.js";
import { LiveMatch } from "../live.js";
import { recall, remember } from "../memory.js";
import { drawSeat } from "../player/at_table.js";
import { wayBack } from "../player/way_back.js";
import { whereabouts } from "../table/words.js";
import { drawJoining } from "./joining.js";
import { resumeRematch } from "./rematch.js";
import { SeatRequests } from "./requests.js";
import { Seated } from "./seated.js";

/** @param {Ticket} ticket */
async function open(ticket) {
  const live = await LiveMatch.open(ticket);
  const game = await gameCalled(live.view.game);
  // So that a link to the replay, which holds no token, opens here.
  // A player who also opens their table's link to watch keeps their seat's token.
  for (const kept of /** @type {const} */ (["tab", "browser"])) {
    const name = `token:${ticket.match}`;
    // A judge's must not outlast the tab.
    if (live.view.you === "judge" && kept === "browser") continue;
    if (live.view.you !== "public" || !recall(kept, name)) remember(kept, name, ticket.token);
  }
  const requests = new SeatRequests(live);
  await requests.resume();
  resumeRematch();
  const unseated = () => {
    const { you, players, result } = live.view;
    return (you === "p1" || you === "p2") && !players[you] && !result;
  };
  if (unseated()) {
    setPlace(whereabouts(live.view, game.title));
    const registered = live.view.event?.tournament;
    main.className = registered ? "forms narrow" : "forms";
    fill(main, registered ? drawSeat(requests) : await drawJoining(requests, game));
  }
  /** @type {Seated | undefined} */
  let seated;
  const offerReturn = wayBack(live.view);
  await live.follow(() => {
    offerReturn(live.view);
    // A judge may reopen a match that ended before this seat was taken.
    if (unseated()) return seated && location.reload();
    return (seated ??= new Seated(requests, game)).update();
  });
}

const ticket = { match: fromLink("match"), token: tidy(fromLink("token"), "token") };
try {
  if (ticket.match && ticket.token) await open(ticket);
  else showAlone("This link is not whole", h("p", {}, "Open all of the link that the organiser gave you."));
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  showAlone("This link does not open a match", h("p", {}, error.message));
}
