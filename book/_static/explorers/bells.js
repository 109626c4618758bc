// Two classes with one feature, laid along a horizontal axis. The normal class is the orange one.

class BayesBells {
  /** @param {Bell[]} bells @param {number} left @param {number} right The axis's ends in the picture. */
  constructor(bells, left, right) {
    this.bells = bells;
    this.left = left;
    this.right = right;
    const at = (/** @type {number} */ z) =>
      bells.map(({ mean, variance }) => mean + z * Math.sqrt(variance));
    this.low = Math.min(...at(-3));
    this.high = Math.max(...at(3));
    /** The threshold moves in these steps. */
    this.grain = BayesParts.decade((this.high - this.low) / 200);
    this.decimals = Math.max(2, -Math.round(Math.log10(this.grain)));
    this.stops = BayesParts.multiples(this.grain, this.low, this.high);
    /** Each class has points of its own, so that a narrow one is not missed. */
    this.points = BayesParts.multiples(0.08, -6, 6).flatMap(at);
    this.points.sort((a, b) => a - b);
  }

  /** @param {number} x */
  shows(x) {
    return this.low <= x && x <= this.high;
  }

  /** @param {number} x */
  across(x) {
    return this.left + ((this.right - this.left) * (x - this.low)) / (this.high - this.low);
  }

  /** The points at which to draw a curve over the visible part of an interval. @param {number[]} ends */
  span(ends = [this.low, this.high]) {
    const [first, last] = ends.map((x) => BayesParts.clamp(x, this.low, this.high));
    return [first, ...this.points.filter((x) => first < x && x < last), last];
  }

  /**
   * The weighted densities over their floor, with the two errors of the threshold t shaded.
   * @param {number} t @param {number[]} weights @param {number} floor @param {number} height
   */
  draw(t, weights, floor, height) {
    const { colours, line } = BayesParts;
    const peak = Math.max(...this.bells.map((bell) => BayesMaths.density(bell, bell.mean)));
    const curve = (/** @type {number} */ i, /** @type {number[]} */ xs) =>
      xs.map((x) => [
        this.across(x),
        floor - (height * weights[i] * BayesMaths.density(this.bells[i], x)) / peak,
      ]);
    return [
      ...BayesMaths.wrongSides(this.bells, t).map((side, i) => {
        const top = curve(i, this.span(side));
        const outline = [[top[0][0], floor], ...top, [top[top.length - 1][0], floor]];
        return `<polygon points="${outline.join(" ")}" fill="${colours[1 - i]}" opacity=".5"/>`;
      }),
      ...[0, 1].map((i) => line(curve(i, this.span()), colours[1 - i], 'stroke-width="2"')),
      `<path d="M${this.left},${floor}H${this.right}" stroke="black"/>`,
    ].join("");
  }
}
