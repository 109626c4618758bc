// The boundary of two classes in print, with as many digits as make it true as it is printed.

const BayesEquation = {
  /** The error allowed in g₁ − g₂. It matters only where a posterior is from 0.499 to 0.501. */
  TOLERANCE: 0.004,

  /**
   * The coefficients of x₁², x₁x₂, x₂², x₁, x₂ and 1, rounded. A short polynomial in x is best. Far
   * from the origin its terms cancel, and it is written in x less the first mean.
   * @param {Normal[]} classes @param {number[][]} asked Points whose decisions must hold, however close.
   * @param {number[][]} ties Points of the boundary that are printed with it.
   */
  round(classes, asked, ties) {
    const truth = (/** @type {number[]} */ x) => BayesMaths.boundary(classes, x).w0;
    const around = classes.flatMap((normal) => [normal.mean, ...BayesMaths.ellipse(normal, 3)]);
    const scale = Math.min(1, Math.max(...around.map((x) => Math.abs(truth(x)))));
    const tolerance = BayesEquation.TOLERANCE * scale;
    const probes = [...around, ...asked, ...ties].map((x) => {
      const value = truth(x);
      const sure = asked.includes(x) && value ? Math.abs(value) / 2 : Infinity;
      return { x, value, allowed: Math.min(tolerance + 1e-6 * Math.abs(value), sure) };
    });
    /** @param {number[]} origin @param {number} count */
    function attempt(origin, count) {
      const { W, w, w0 } = BayesMaths.boundary(classes, origin);
      const factors = [W[0], 2 * W[1], W[2], ...w, w0].map((k) => Number(k.toPrecision(count)));
      const holds = probes.every(({ x, value, allowed }) => {
        const [u, v] = [x[0] - origin[0], x[1] - origin[1]];
        const terms = [u * u, u * v, v * v, u, v, 1].map((power, k) => factors[k] * power);
        const noise = 1e-15 * Math.hypot(...terms);
        return Math.abs(terms.reduce((a, b) => a + b) - value) + noise <= allowed;
      });
      return { origin, count, factors, tolerance, holds };
    }
    let found = attempt([0, 0], 4);
    for (let count = 5; count <= 7 && !found.holds; count++) found = attempt([0, 0], count);
    const { mean } = classes[0];
    for (let count = 4; count <= 17 && !found.holds; count++) found = attempt(mean, count);
    return found;
  },

  /**
   * The decimals, from the least upward, at which a point of the boundary is still on it.
   * @param {Normal[]} classes @param {number[]} x @param {number} least @param {number} tolerance
   * @returns {number}
   */
  decimals(classes, x, least, tolerance) {
    const printed = x.map((value) => Number(value.toFixed(least)));
    const enough = Math.abs(BayesMaths.boundary(classes, printed).w0) <= tolerance || least >= 12;
    return enough ? least : BayesEquation.decimals(classes, x, least + 1, tolerance);
  },

  /**
   * As one would write it: no zero terms, and no factors of 1.
   * @param {{origin: number[], factors: number[]}} rounded
   */
  write({ origin, factors }) {
    const signed = (/** @type {number} */ value) => `${value < 0 ? "−" : "+"} ${Math.abs(value)}`;
    const [x, y] = ["x₁", "x₂"].map((name, j) =>
      origin[j] ? `(${name} ${signed(-origin[j])})` : name,
    );
    const terms = [`${x}²`, x + y, `${y}²`, x, y, ""].flatMap((power, k) => {
      const term = `${signed(factors[k])} ${power}`.trim().replace(/^(.) 1 /, "$1 ");
      return factors[k] ? term.replaceAll(" ", "\u00a0") : [];
    });
    return terms.join(" ").replace(/^\+\s/, "").replace(/^−\s/, "−") || "0";
  },
};
