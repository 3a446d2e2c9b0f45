/** The page's samples, and the one way to change them, which is also how undo knows of it. */
import { sameValues } from "./dom.js";
import { Sample } from "./sample.js";

const MOST_UNDOS = 100;

/** @typedef {{sample: Sample, before: Values, after: Values, gesture: object | null}} Change */

export class Store {
  /** @param {Record<string, SampleSpec>} specs @param {Untyped} bokehDocument */
  constructor(specs, bokehDocument) {
    /** @type {Map<string, Sample>} */
    this.samples = new Map();
    for (const source of bokehDocument.roots()) {
      this.samples.set(source.name, new Sample(source.name, specs[source.name], source));
    }
    /** @type {Change[]} */
    this.past = [];
    /** @type {Change[]} */
    this.future = [];
  }

  /** @param {string} name */
  sample(name) {
    const sample = this.samples.get(name);
    if (!sample) throw new Error(`this page has no sample "${name}"`);
    return sample;
  }

  /**
   * Successive changes of one `gesture` are one step to undo, and the readouts count from its start.
   * @param {Sample} sample @param {Values} values @param {object | null} gesture
   */
  async change(sample, values, gesture = null) {
    if (sameValues(values, sample.values)) return;
    let last = this.past.at(-1);
    if (!last || !gesture || last.gesture !== gesture) {
      last = { sample, before: sample.values, after: values, gesture };
      this.past = [...this.past.slice(1 - MOST_UNDOS), last];
    }
    last.after = values;
    this.future = [];
    sample.baseline = gesture && last.before;
    await sample.write(values);
  }

  /**
   * Run a generated rule on `base`. A result outside the sample's limits is not taken.
   * @param {Sample} sample @param {string} rule @param {Values} extras @param {object | null} gesture
   */
  apply(sample, rule, extras, gesture = null, base = sample.values) {
    try {
      const changes = sample.run(rule, { ...base, ...extras }) ?? {};
      this.change(sample, sample.checked(changes, base), gesture);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const change = from.pop();
    if (!change) return;
    to.push(change);
    change.gesture = null;
    change.sample.baseline = null;
    change.sample.write(way === "undo" ? change.before : change.after);
  }
}
