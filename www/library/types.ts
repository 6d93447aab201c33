/** A number, a category, or missing: `null`, `undefined` or `NaN`. A boolean counts as 0 or 1. */
export type Cell = number | string | boolean | null | undefined;

/** The name of a class. */
export type Label = string | number | boolean;

export type Task = "classification" | "regression";

/** Numbers in row order, with `NaN` for missing: the quickest way to pass many rows. */
export interface Matrix {
  values: Float64Array;
  columns: number;
}

/** Rows whose columns are told apart by position. */
export type Rows = readonly ArrayLike<Cell>[] | Matrix;

export interface Column {
  name: string;
  kind: "numeric" | "date" | "categorical";
  /** How many values are missing. `readTable` fills it in, and no model needs it. */
  missing?: number;
  /** Numbers, UTC milliseconds or indexes into `levels`, with `NaN` for missing. */
  values: Float64Array;
  levels: string[];
}

/** Columns that are told apart by name. */
export interface Table {
  rows: number;
  columns: Column[];
  /** Whatever was skipped or assumed in reading it. */
  notes?: string[];
}

export interface RowData<L extends Label = Label> {
  task: Task;
  x: Rows;
  y: ArrayLike<L>;
  weights?: ArrayLike<number>;
  /** By default `x0`, `x1`, and so on. */
  featureNames?: readonly string[];
}

export interface TableData {
  table: Table;
  /** The column to predict. */
  target: string;
  /** By default, classification for a categorical target and regression for any other. */
  task?: Task;
  /** The columns to learn from; by default, all but the target. */
  features?: readonly string[];
  weights?: ArrayLike<number>;
}

export type Data<L extends Label = Label> = RowData<L> | TableData;

export interface Feature {
  name: string;
  /** The categories of a categorical feature. */
  levels?: string[];
}

/** Branches count from 0, on the left. `missing` is the one that a missing value takes. */
export type Rule =
  /** Left when the value is at most `threshold`. */
  | { kind: "threshold"; feature: string; threshold: number; missing: number }
  /** Left when the weighted sum is at most `threshold`. It is missing if any of its terms is. */
  | {
      kind: "oblique";
      terms: { feature: string; weight: number }[];
      threshold: number;
      missing: number;
    }
  /** Left when there is a value. */
  | { kind: "present"; feature: string; missing: number }
  /** `levels` lists each branch's categories. Any other goes where a missing value does. */
  | { kind: "levels"; feature: string; levels: string[][]; missing: number };

export interface TreeNode<L extends Label = Label> {
  /** Its place in the list of nodes. The root is 0. */
  index: number;
  depth: number;
  /** The indexes of its children, by branch. A leaf has none. */
  children: number[];
  /** `null` in a leaf. */
  rule: Rule | null;
  prediction: L;
  /** Each class's share, or the one mean. */
  value: number[];
  rows: number;
  weight: number;
  impurity: number;
  /** Its impurity less the weighted mean of its children's. */
  gain: number;
  /** At a soft gate, the right branch gets `1 / (1 + exp((threshold - value) / gateWidth))`. */
  gateWidth: number | null;
  /** A linear leaf predicts with this, in place of `value`. */
  linear: {
    features: string[];
    /** Where each feature is measured from, and what a missing value is taken to be. */
    centres: number[];
    /** The intercept, then the slopes: of the number, or of each class's score before softmax. */
    coefficients: number[][];
  } | null;
}

export interface PruningStep {
  /** The least `ccpAlpha` that gives this tree. */
  alpha: number;
  leaves: number;
  impurity: number;
}

/** A ratio with no cases is `null`. */
export interface ClassScores {
  accuracy: number;
  logLoss: number;
  brier: number;
  gMean: number;
  /** The order of `precision`, `recall` and `confusion`. */
  classes: Label[];
  precision: (number | null)[];
  recall: (number | null)[];
  /** `confusion[truth][predicted]`, by weight. */
  confusion: number[][];
}

export interface NumberScores {
  rmse: number;
  mae: number;
  r2: number | null;
  poissonDeviance: number | null;
}

/** The scores of one task; those of the other are absent. */
export type Scores =
  | (ClassScores & { [Name in keyof NumberScores]?: undefined })
  | (NumberScores & { [Name in keyof ClassScores]?: undefined });

/** One class against the rest, as the cut-off on its probability falls. */
export interface Curves {
  rocAuc: number | null;
  averagePrecision: number | null;
  points: {
    cutoff: number;
    recall: number | null;
    precision: number | null;
    falseAlarmRate: number | null;
  }[];
}

/** The prediction is the sum over parts of `share * exp(terms · coefficients)`. */
export interface Coefficients {
  /** Such as `intercept`, `age`, or `age × sex = female`. */
  terms: string[];
  parts: { share: number; coefficients: number[] }[];
}

/** What a path asks of one feature. `missing` says whether a missing value passes too. */
export type Condition =
  /** `above < value <= atMost`; an open end is infinite. */
  | { kind: "range"; feature: string; above: number; atMost: number; missing: boolean }
  | { kind: "levels"; feature: string; levels: string[]; missing: boolean }
  /** One branch of that node's oblique rule. */
  | { kind: "oblique"; node: number; branch: number };

export interface WeightedPath {
  leaf: number;
  /** The share of the row that reaches the leaf: 1 under hard routing. */
  weight: number;
  conditions: Condition[];
}

/** The outputs are the number, each class's probability, or a booster's scores. */
export interface Shap {
  /** Each output's mean in training. */
  base: number[];
  /** By row, then feature, then output. A row's values add up to its output less `base`. */
  values: Float64Array;
}

/** The numbers of the rows to train on and to test on. */
export interface Holdout {
  train: number[];
  test: number[];
}

/** The exports that are text. The other one, `"onnx"`, is bytes. */
export type TextFormat = "rules" | "python" | "javascript" | "sql" | "dot";

export interface ExportOptions {
  /** The features whose thresholds `rules` and `dot` show as dates. */
  dates?: readonly string[];
}
