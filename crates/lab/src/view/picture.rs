//! What one tree of any architecture predicts over a plane.

use coppice::{Dataset, Tree};
use serde::Serialize;
use ts_rs::TS;

use super::{Bounds, Contour, Surface, TreeView};
use crate::paint::Field;

/// A tree on two features, for two classes or for a number.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Picture {
    pub tree: TreeView,
    /// Where the prediction varies: one patch for a soft tree, and one for each leaf of a hard
    /// tree with linear leaves. Any other leaf is flat.
    pub patches: Vec<Patch>,
}

/// A coarse grid of predictions, to be smoothed and then cut to the outline of a node's region.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Patch {
    pub node: usize,
    pub bounds: Bounds,
    pub surface: Surface,
    /// For classes, where the answer changes. For a number, lines of equal height.
    pub contours: Vec<Contour>,
}

const HEIGHTS: [f64; 8] = [0.0625, 0.1875, 0.3125, 0.4375, 0.5625, 0.6875, 0.8125, 0.9375];

impl Picture {
    /// `detail` is the number of predictions across the whole plane; 64 suits a large picture.
    pub fn new(tree: &Tree, data: &Dataset, bounds: Bounds, detail: usize) -> Self {
        let view = TreeView::of_any(tree, data).on_plane(tree, bounds);
        let [low, high] = view.range.unwrap_or([0.0, 1.0]);
        let levels: &[f64] = if view.range.is_some() { &HEIGHTS } else { &[0.5] };
        let mut patches = Vec::new();
        let mut add = |node: usize, size: usize, predict: &mut dyn FnMut([f64; 2]) -> f64| {
            let bounds = around(&view.nodes[node].region, size);
            let field =
                Field::of_places(bounds, size, &mut |at| (predict(at) - low) / (high - low));
            let contours = levels.iter().map(|&level| field.contour(level, 1)).collect();
            patches.push(Patch { node, bounds, surface: field.surface(), contours });
        };
        let last = tree.root().value().len() - 1;
        if tree.is_soft() {
            add(0, detail, &mut |at| tree.predict(&at)[last]);
        }
        let mut outputs = vec![0.0; last + 1];
        for node in tree.nodes().filter(|node| node.is_leaf() && node.linear().is_some()) {
            if !tree.is_soft() && !view.nodes[node.index()].region.is_empty() {
                add(node.index(), detail / 2, &mut |at| {
                    node.predict_into(&at, &mut outputs);
                    outputs[last]
                });
            }
        }
        Self { tree: view, patches }
    }
}

/// The bounds of a grid whose outermost centres just enclose the corners.
fn around(corners: &[[f64; 2]], size: usize) -> Bounds {
    let [x, y] = [0, 1].map(|axis| {
        let [low, high] = super::extent(&mut corners.iter().map(|corner| corner[axis]));
        let rim = (high - low) / (size - 1) as f64 / 2.0;
        [low - rim, high + rim]
    });
    Bounds { x, y }
}

#[cfg(test)]
mod tests {
    use coppice::{Leaf, Routing, Split, TreeOptions};

    use super::*;
    use crate::toy::{SQUARE, Shape, Toy};

    #[test]
    fn a_patch_shows_what_the_tree_predicts_and_counts_stay_whole() {
        let data = Toy { shape: Shape::Spiral, noise: 0.6, seed: 2 }.data().unwrap().train;
        for routing in [Routing::Hard, Routing::Soft] {
            let options = TreeOptions::new().split(Split::Oblique).leaf(Leaf::Linear);
            let model = options.routing(routing).max_depth(2).refine(false).fit(&data).unwrap();
            let tree = model.tree().unwrap();
            let picture = Picture::new(tree, &data, SQUARE, 16);
            let mut checked = 0;
            for Patch { node, bounds, surface, .. } in picture.patches {
                let field = Field { size: surface.size, bounds, values: Vec::new() };
                for (pixel, &shade) in surface.shades.iter().enumerate() {
                    let at = field.centre(pixel);
                    if tree.path(&at).any(|visited| visited.index() == node) {
                        assert!((f64::from(shade) - 255.0 * tree.predict(&at)[1]).abs() < 0.51);
                        checked += 1;
                    }
                }
            }
            assert!(checked > 50);
            for node in picture.tree.nodes {
                assert!(node.counts.iter().all(|count| count.fract() == 0.0));
                assert_eq!(node.counts.iter().sum::<f64>(), node.rows);
            }
        }
    }
}
