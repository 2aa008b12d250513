// The server's tournaments, newest first.

import { get } from "../api.js";
import { button, h } from "../dom.js";
import { notify } from "../shell.js";

/** @typedef {{id: string, name: string, game: string, created: string, published: boolean}} ListedTournament */

/** @param {string} token @param {Game[]} games @param {(id: string) => string} linkOf */
export async function listTournaments(token, games, linkOf) {
  const list = h("ul.people");
  const more = button("", "Show older ones", () => load().catch(notify));
  let after = "";

  async function load() {
    /** @type {{tournaments: ListedTournament[], next: string | null}} */
    const { tournaments, next } = await get(`/v1/tournaments?${new URLSearchParams({ limit: "8", ...(after && { after }) })}`, token);
    for (const { id, name, game, created, published } of tournaments) {
      const about = [games.find((each) => each.id === game)?.title, new Date(created).toLocaleDateString(), published && "published"];
      list.append(h("li", {}, h("a", { href: linkOf(id) }, name), h("span.hint", {}, about.filter(Boolean).join(" · "))));
    }
    after = next ?? "";
    more.hidden = !next;
  }

  await load();
  return list.hasChildNodes() ? [list, more] : [];
}
