/** One sample: its values, held in a shared ColumnDataSource, and its generated formulas. */
import { readSource, writeSource } from "./bokeh.js";

const MOST_ROWS = 100000;

/** @param {Limits} limits @param {unknown} x */
export function allows({ low, high, whole }, x) {
  return typeof x === "number" && x >= (low ?? x) && x <= (high ?? x) && (!whole || Number.isInteger(x));
}

export class Sample {
  /** @param {string} name @param {SampleSpec} spec @param {Untyped} source */
  constructor(name, spec, source) {
    this.name = name;
    this.spec = spec;
    this.source = source;
    this.initial = readSource(source);
    /** Never changed in place, so an old one can be kept and compared by identity. */
    this.values = this.initial;
    /** The values from before the reader's latest drag. @type {Values | null} */
    this.baseline = null;
    /** @type {Formulas} */
    this.formulas = {};
    /** @type {(() => void)[]} */
    this.listeners = [];
    /** @type {WeakMap<Values, Map<string, number>>} */
    this.measured = new WeakMap();
    /** @type {(() => void)[]} */
    this.waiting = [];
  }

  /** The source's CustomJS calls this after every change. @param {Formulas} formulas */
  refresh(formulas) {
    if (!Object.keys(this.formulas).length) this.formulas = formulas; // the same functions, already warm
    for (const resolve of this.waiting.splice(0)) resolve();
    for (const listener of this.listeners) listener();
  }

  /** Resolves once the page shows the new values. @param {Values} values @returns {Promise<void>} */
  write(values) {
    this.values = values;
    return new Promise((resolve) => {
      this.waiting.push(resolve);
      writeSource(this.source, values);
    });
  }

  /** Null where numpy would raise, as for the least of no values. @param {string} key @param {Values} values */
  run(key, values = this.values) {
    try {
      return this.formulas[key](values);
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  }

  /** @param {string} name @param {Values} values @returns {number} */
  metric(name, values = this.values) {
    if (!Object.hasOwn(this.spec.metrics, name)) throw new Error(`"${this.name}" has no metric "${name}"`);
    const known = this.measured.get(values) ?? new Map();
    if (!known.has(name)) known.set(name, this.run(`metric:${name}`, values) ?? Number.NaN);
    this.measured.set(values, known);
    return known.get(name);
  }

  /** `base` with the changes laid over it, or an error. @param {Record<string, Untyped>} changes */
  checked(changes, base = this.values) {
    const values = { ...base };
    for (const [key, given] of Object.entries(changes)) {
      if (!Object.hasOwn(base, key)) throw new RangeError(`"${this.name}" has no "${key}"`);
      const isColumn = typeof base[key] === "object";
      if (isColumn !== (Array.isArray(given) || ArrayBuffer.isView(given))) {
        throw new RangeError(`"${key}" must be ${isColumn ? "an array" : "one number"}`);
      }
      const limits = this.spec.limits[key];
      for (const item of isColumn ? given : [given]) {
        if (!allows(limits, typeof item === "boolean" ? +item : item)) {
          throw new RangeError(`every value of "${key}" must be ${limits.words}`);
        }
      }
      values[key] = isColumn ? new Float64Array(given) : +given;
    }
    const [rows = 1, ...others] = Object.values(values).flatMap((x) => (typeof x === "object" ? [x.length] : []));
    if (rows < 1 || rows > MOST_ROWS || others.some((length) => length !== rows)) {
      throw new RangeError(`the columns must be equally long, with 1 to ${MOST_ROWS} rows`);
    }
    return values;
  }

  /** Plain arrays and numbers. @param {boolean} state the state, or else the settings */
  plain(state) {
    const entries = Object.entries(this.values).filter(([key]) => this.spec.state.includes(key) === state);
    return Object.fromEntries(entries.map(([key, x]) => [key, typeof x === "object" ? [...x] : x]));
  }
}
