// In a narrow window the cards scroll. This draws them smaller before it comes to that, and then shows which way the rest lie.

/** Shares of a card's usual size. The style sheet keeps each large enough for a finger. */
const SCALES = [1, 0.85, 0.7, 0.55];
/** Pixels to spare before the cards grow again, so that a longer question does not make them shrink and grow by turns. */
const SLACK = 24;
/** Pixels out of sight that hide no more than an edge. */
const EDGE = 12;

export class Fitting {
  #stage;
  #step = 0;
  #width = 0;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.#stage = stage;
    stage.addEventListener("scroll", () => this.#point(), { capture: true });
    // The height also changes with the close-up, and a card must not change its size under a finger.
    new ResizeObserver(() => (stage.clientWidth === this.#width ? this.#point() : this.fit())).observe(stage);
  }

  fit() {
    const stage = this.#stage;
    const [scroller, felt] = [stage.querySelector(".scroller"), stage.querySelector(".felt")];
    if (!scroller || !felt) return;
    this.#width = stage.clientWidth;
    if (getComputedStyle(scroller).overflowY === "auto") {
      stage.toggleAttribute("data-measuring", true);
      const room = scroller.clientHeight;
      const before = this.#step;
      while (this.#step > 0 && felt.clientHeight < room - SLACK) this.#scale(-1);
      while (this.#step < SCALES.length - 1 && felt.clientHeight > room + (this.#step < before ? -SLACK : EDGE)) this.#scale(1);
      stage.toggleAttribute("data-measuring", false);
    }
    this.#point();
  }

  /** @param {number} steps */
  #scale(steps) {
    this.#stage.style.setProperty("--scale", String(SCALES[(this.#step += steps)]));
  }

  #point() {
    const [sight, all] = [".scroller", ".felt"].map((part) => this.#stage.querySelector(part)?.getBoundingClientRect());
    if (!sight || !all) return;
    this.#stage.toggleAttribute("data-more-above", all.top < sight.top - EDGE);
    this.#stage.toggleAttribute("data-more-below", all.bottom > sight.bottom + EDGE);
  }
}
