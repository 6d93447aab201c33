/** What the reader should know before trusting the score. */

import { counted, plain } from "../../figure/index.ts";
import { Notice } from "../../figure/results.ts";
import { switched } from "../data/features.ts";
import { profileOf } from "../data/profile.ts";
import { panel } from "../panel.ts";
import { note } from "../parts.ts";
import { roles, SETTINGS } from "../settings.ts";
import { choose } from "../sidebar.ts";
import { store } from "../store.ts";
import type { Table } from "../table.ts";

const MOST_NAMED = 3;

function named(table: Table, places: number[]): string {
  const names = places.slice(0, MOST_NAMED).map((place) => `“${table.columns[place]?.name}”`);
  if (places.length > MOST_NAMED) names.push(`${plain(places.length - MOST_NAMED)} more`);
  return new Intl.ListFormat("en").format(names);
}

function leaveOut(places: number[]): void {
  const { features } = store.read(SETTINGS);
  choose({ features: switched(roles(store.state), features, places, false) });
}

export const cautions = panel("cautions", {
  place: "main",
  controls: {},
  needsModel: false,
  run: (job, { setup }) => job.ask({ giveaways: { question: setup.question } }),
  mount(stage) {
    const [warning, aside] = [new Notice(), note()];
    stage.append(warning.element, aside);
    return (suspects, { table, setup }) => {
      const { target, features } = setup.question;
      const [used, goal] = [new Set(features), named(table, [target])];
      const ids = [...table.columns.keys()].filter(
        (place) => place !== target && !used.has(place) && profileOf(table, place)?.likelyId,
      );
      const dropped = profileOf(table, target)?.missing ?? 0;
      // "Yes" beside "yes" makes a class of its own, and every score suffers for it.
      const twins = table.notes?.find((text) => text.includes(goal) && text.includes("look alike"));
      aside.textContent = [
        ids.length > 0 ? `Left out as likely IDs or row numbers: ${named(table, ids)}.` : "",
        dropped > 0 ? `Dropped ${counted(dropped, "row")} with no ${goal}.` : "",
        twins ? `${twins} If they mean the same, spell them alike in the file.` : "",
      ]
        .filter(Boolean)
        .join(" ");

      if (suspects.length === 0) return warning.clear();
      const [verb, them] = suspects.length > 1 ? ["each give", "them"] : ["gives", "it"];
      warning.show(
        `${named(table, suspects)} ${verb} ${goal} away almost perfectly. If you would not know ${them} before the outcome, the score is too good to be true.`,
        { [`Leave ${them} out`]: () => leaveOut(suspects) },
      );
    };
  },
});
