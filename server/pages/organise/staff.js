// Who is at work on a tournament's page, and the outbox for each of their roles.

import { Refusal } from "../api.js";
import { ask } from "../asking.js";
import { dialog, field, h, input } from "../dom.js";
import { handOut, linkTo } from "../links.js";
import { recall, remember } from "../memory.js";
import { outboxOf } from "../outbox.js";
import { showDeckList } from "../tournament/deck_list.js";

export class Staff {
  /** @param {import("../tournament/live.js").LiveTournament} live @param {"admin" | "judge"} role Of its token. */
  constructor(live, role) {
    this.live = live;
    this.isAdmin = role === "admin";
    this.outbox = this.#outbox(live.token);
    const judge = recall("tab", "judge");
    /** The organiser's own, once they have made themselves a judge. */
    this.judging = this.isAdmin ? judge && this.#outbox(judge) : this.outbox;
  }

  resume() {
    this.outbox.resume();
    if (this.isAdmin) this.judging?.resume();
  }

  /** @param {string} words @param {string} route @param {object} body @param {string} [then] */
  send(words, route, body, then) {
    return this.outbox.send({ words, path: `${this.live.path}/${route}`, body, then, memo: this.live.state.id });
  }

  /** As `send`, for what only a judge may do. @param {string} words @param {string} route @param {object} body @param {string} [then] */
  async rule(words, route, body, then) {
    try {
      return await this.judging.send({ words, path: `${this.live.path}/${route}`, body, then });
    } catch (error) {
      if (this.isAdmin && error instanceof Refusal && error.problem.status === 401) remember("tab", "judge", (this.judging = null));
      throw error;
    }
  }

  /** The record names a judge for such things, so the organiser first becomes one. @param {() => unknown} next */
  asJudge(next) {
    if (this.judging) return next();
    const appoint = async (/** @type {Record<string, string>} */ body) => {
      await this.outbox.send({ words: `Appointing ${body.name}`, path: "/v1/officials", body, then: "self" });
      next();
    };
    const name = field("Your name", input({ name: "name", required: true, maxlength: 64 }));
    return ask("Only a judge can do that", "Make yourself one. Your name then stands beside each of your rulings.", "Become a judge", appoint, name);
  }

  /** @param {string} token */
  #outbox(token) {
    const outbox = outboxOf(token);
    outbox.delivered = () => this.live.refresh();
    outbox.takers.deck = showDeckList;
    outbox.takers.link = (reply, { words, memo: id }) =>
      dialog(words, h("p", {}, "Give it to that player alone. It is shown only now."), handOut("The player's link", linkTo("player", { id, token: reply.token })));
    outbox.takers.self = (reply) => {
      remember("tab", "judge", reply.token);
      this.judging = this.#outbox(reply.token);
    };
    return outbox;
  }
}
