import "./workbench.css";
import "./parts.css";
import "./data/data.css";
import "./sidebar.css";
import { defineBuiltFigure } from "../figure/element.ts";
import { Frame } from "./frame.ts";
import { FIRST_VIEW } from "./panels/first-view.ts";
import { TAKING_AWAY } from "./panels/taking-away.ts";
import { UNDERSTANDING } from "./panels/understanding.ts";

defineBuiltFigure(
  "workbench",
  (host) => new Frame(host, [...FIRST_VIEW, ...UNDERSTANDING, ...TAKING_AWAY]),
);
