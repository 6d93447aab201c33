//! A tree on two measurements of the irises, as boxes on their plane.

use coppice::{Column, Dataset, Table, TreeOptions};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::view::{Bounds, Points, TreeView, extent};
use crate::{Lab, Result, count_within};

/// The room around the outermost flowers, in centimetres.
const MARGIN: f64 = 0.2;

#[derive(Deserialize, TS)]
pub struct IrisRegionsQuery {
    /// The indexes of the features across and up.
    pub axes: [usize; 2],
    pub depth: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct IrisRegionsView {
    pub points: Points,
    pub bounds: Bounds,
    pub tree: TreeView,
    pub leaves: usize,
    pub train_accuracy: f64,
    /// The rows that the tree gets wrong.
    pub mistakes: Vec<usize>,
}

impl IrisRegionsQuery {
    pub fn run(&self, lab: &mut Lab) -> Result<IrisRegionsView> {
        let depth = count_within("depth", self.depth, 0..=12)?;
        let iris = lab.sample("iris")?;
        let (features, mut columns) = (iris.table().features(), Vec::new());
        for axis in self.axes {
            let axis = count_within("an axis", axis, 0..=features.len() - 1)?;
            let mut feature = features[axis].clone();
            feature.name = feature.name.trim_end_matches(" (cm)").into();
            columns.push(Column { feature, values: iris.table().column(axis).collect() });
        }
        let bounds = Bounds { x: around(&columns[0].values), y: around(&columns[1].values) };
        let species = (0..iris.len()).map(|row| iris.target_of(row) as u32).collect();
        let table = Table::from_columns(columns)?;
        let data = Dataset::from_class_indexes(table, iris.classes(), species)?;

        let model = TreeOptions::new().max_depth(depth).fit(&data)?;
        let tree = model.tree()?;
        Ok(IrisRegionsView {
            points: Points::of(&data),
            bounds,
            tree: TreeView::new(tree, &data).on_plane(tree, bounds),
            leaves: tree.leaves(),
            train_accuracy: model.evaluate(&data)?.accuracy()?,
            mistakes: super::mistakes(tree, &data),
        })
    }
}

fn around(values: &[f64]) -> [f64; 2] {
    let [low, high] = extent(&mut values.iter().copied());
    [low - MARGIN, high + MARGIN]
}
