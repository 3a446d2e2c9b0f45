/** Shapes shared by the client's modules. The Python side of each is in `page/` or `marks/scene.py`. */

type Vector = Float64Array;
type Grid = { rows: number; columns: number; data: Vector };
type Value = number | Vector | Grid;
type Values = Record<string, number | Vector>;
// biome-ignore lint/suspicious/noExplicitAny: generated code and BokehJS have no types here
type Untyped = any;
type Formulas = Record<string, (values: Values) => Untyped>;

type Limits = { low: number | null; high: number | null; whole: boolean; words: string };
type MetricSpec = {
  kind: string;
  title: string;
  style: string;
  why: string;
  shareOf: string;
  parts: string[][] | null;
};
type SampleSpec = {
  kind: string;
  state: string[];
  fingerprint: string;
  ownData: boolean;
  limits: Record<string, Limits>;
  metrics: Record<string, MetricSpec>;
};
type MarkSpec = { shape: string; size: number; part: string };
type HandlesSpec = {
  along: string;
  label: string;
  style: string;
  grip: boolean;
  linked: boolean;
  move: string | null;
  step: string | null;
};
type PlotSpec = { model: string; marks: MarkSpec[]; handles: HandlesSpec[] };
type Payload = {
  document: { version: string };
  models: string[];
  samples: Record<string, SampleSpec>;
  panels: Record<string, { plots: PlotSpec[] }>;
};

type Columns = Record<string, Vector>;
type AxisScene = {
  low: number;
  high: number;
  start: number;
  end: number;
  ticks: Vector;
  names: string[] | null;
  style: string;
};
type PlotScene = {
  x: AxisScene;
  y: AxisScene;
  marks: Columns[];
  labels: { x: number; y: number; text: string }[];
  handles: Columns[];
  texts: Record<string, string>;
};
type Scene = {
  plots: PlotScene[];
  texts: Record<string, string>;
  hidden: Record<string, number>;
  answer?: number;
};

/** What is pointed at: one observation, or a metric's numerator and denominator. */
type Light = { row: number } | { parts: string[][] } | null;

interface Window {
  Bokeh: Untyped;
  metricviz: Untyped;
}
