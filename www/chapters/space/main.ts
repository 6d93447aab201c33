import "./partitions.ts";
import "./probabilities.ts";
import "./bootstrap.ts";
import "./forest.ts";
import "./variance.ts";
import "./extrapolation.ts";
import "./stages.css";
