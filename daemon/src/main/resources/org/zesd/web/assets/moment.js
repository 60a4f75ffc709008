// The past moment that all charts show, which a pointer, a finger or the arrow keys choose.

export class Moment {
  /** @type {?number} seconds since 1970; null for now */
  time = null;

  #times = [];
  #onChange;

  /** Keys act while `area` has the focus. */
  constructor(/** Element */ area, /** function(): void */ onChange) {
    this.#onChange = onChange;
    area.addEventListener('keydown', event => this.#press(event));
    area.addEventListener('blur', () => this.set(null));
  }

  /** Takes the times that the charts show. A moment that has scrolled out of them is let go. */
  keepWithin(/** Array<number> */ times) {
    this.#times = times;
    this.time = times.includes(this.time) ? this.time : null;
  }

  set(/** ?number */ time) {
    const nearer = (one, other) => Math.abs(other - time) < Math.abs(one - time) ? other : one;
    this.time = time === null || this.#times.length === 0 ? null : this.#times.reduce(nearer);
    this.#onChange();
  }

  /** A finger's moment stays when it lifts, so that the values can be read. */
  follow(/** Element */ plot, /** function(number): number */ timeAt) {
    const point = event => this.set(timeAt(event.clientX - plot.getBoundingClientRect().left));
    plot.addEventListener('pointerdown', point);
    plot.addEventListener('pointermove', point);
    plot.addEventListener('pointerleave', event => event.pointerType === 'mouse' && this.set(null));
  }

  #press(event) {
    const last = this.#times.length - 1;
    const row = this.time === null ? last + 1 : this.#times.indexOf(this.time);
    const step = event.shiftKey ? 10 : 1;
    const wanted = {
      ArrowLeft: row - step,
      ArrowRight: row + step,
      Home: 0,
      End: last + 1,
      Escape: last + 1,
    }[event.key];
    if (wanted !== undefined) {
      event.preventDefault();
      this.set(this.#times[Math.max(0, wanted)] ?? null);
    }
  }
}
