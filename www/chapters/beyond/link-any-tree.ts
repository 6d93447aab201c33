import type { Pair } from "../../draw/axes.ts";
import { rgb } from "../../draw/colour.ts";
import { Handle } from "../../draw/handle.ts";
import type { Layer, Plot } from "../../draw/plot.ts";
import { clamp } from "../../draw/spread.ts";
import { imageOf } from "../../draw/surface.ts";
import type { TreeDiagram } from "../../draw/tree/diagram.ts";
import { linkTree } from "../../draw/tree/link.ts";
import type { Surface } from "../../engine/generated/Surface.ts";
import type { TreeView } from "../../engine/generated/TreeView.ts";
import { wholePercent } from "./probe.ts";

/** Fades the plane wherever a node gets little of a row. */
function veil(reach: Surface): Layer {
  return ({ context, left, top, width, height }) => {
    const panel = rgb("panel");
    const pixels = Array.from({ length: 256 }, (_, shade) => [...panel, 0.85 * (255 - shade)]);
    const table = new Uint32Array(Uint8Array.from(pixels.flat()).buffer);
    context.drawImage(imageOf(reach, table), left, top, width, height);
  };
}

const pixelOf = (along: number, size: number) =>
  clamp(Math.floor(((along + 1) / 2) * size), 0, size - 1);

function shareAt({ size, shades }: Surface, [x, y]: Pair): number {
  return (shades[pixelOf(-y, size) * size + pixelOf(x, size)] ?? 0) / 255;
}

/** Shares are known only at the pixels' centres, and a cold gate changes a lot between two. */
function nearestCentre({ size }: Surface, [x, y]: Pair): Pair {
  const centre = (along: number) => (2 * pixelOf(along, size) + 1 - size) / size;
  return [centre(x), centre(y)];
}

/**
 * Links a plane and a diagram for hard and soft trees alike. A soft tree has no regions to light:
 * a probe sets its branches' weights, and pointing at a node shows where that node has a say.
 */
export function linkAnyTree(diagram: TreeDiagram, map: Plot) {
  let shown: { tree: TreeView; reach: Surface[] } | undefined;
  let place: Pair = [0.125, 0.225];
  const drawHard = linkTree(diagram, map);

  const weigh = () => {
    probe.moveTo(shown?.tree.soft ? place : undefined);
    if (!shown?.tree.soft) return;
    const weights = shown.reach.map((reach) => shareAt(reach, place));
    const nodes = shown.tree.nodes.map((node, index) => ({
      ...node,
      answer: node.answer && wholePercent(weights[index] ?? 0),
    }));
    diagram.draw({ ...shown.tree, nodes }, weights);
  };
  const probe = new Handle(map, {
    label: "A row to send down the tree",
    along: "both",
    step: 0.05,
    onMove(to) {
      const root = shown?.reach[0];
      if (root) place = nearestCentre(root, to);
      weigh();
    },
  });
  diagram.onPoint((index) => {
    if (!shown?.tree.soft) return;
    const reach = shown.reach[index ?? -1];
    map.overlay(reach ? [veil(reach)] : []);
  });

  return (tree: TreeView, reach: Surface[]) => {
    shown = { tree, reach };
    drawHard(tree.soft ? undefined : tree);
    map.overlay([]);
    weigh();
  };
}
