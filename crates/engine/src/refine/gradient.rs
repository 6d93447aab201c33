//! A soft tree's loss, and its gradient by backpropagation.

use super::Training;
use super::smooth::{Part, Smooth};
use crate::float::{dot, sigmoid, softmax};
use crate::linear::noise_ridge;

impl Smooth<'_> {
    /// The summed squared error of some of the sample's rows. Its gradient goes into `gradient`.
    pub fn loss(&self, parameters: &[f64], picked: &[usize], gradient: &mut [f64]) -> f64 {
        let Training { data, sample, target_scale, growth, .. } = self.training;
        let (nodes, width) = (&self.tree.nodes, self.tree.width);
        let unit = self.with_unit_directions(parameters);
        let sharpness = 1.0 / growth.switches.temperature;
        let (mut rights, mut gate_pulls) =
            (vec![0.0; self.gates.len()], vec![0.0; self.gates.len()]);
        let (mut reach, mut blame) = (vec![0.0; nodes.len()], vec![0.0; nodes.len()]);
        let (mut outputs, mut miss) = (vec![0.0; self.leaves.len() * width], vec![0.0; width]);
        let mut loss = 0.0;
        gradient.fill(0.0);

        for (turn, &place) in picked.iter().enumerate() {
            let (index, weight) = (sample.rows[place] as usize, sample.weights[place]);
            let row = data.table().row(index);
            for ((right, gate), rule) in rights.iter_mut().zip(&self.gates).zip(&self.tree.rules) {
                let along = gate.as_ref().map_or(f64::NAN, |gate| {
                    let direction = &unit[gate.start + 1..];
                    self.inputs(gate, row).zip(direction).map(|(z, part)| z * part).sum::<f64>()
                        - unit[gate.start]
                });
                // A hard rule's branch is kept as minus one less than its number.
                *right = if along.is_nan() {
                    -1.0 - rule.branch(row) as f64
                } else {
                    sigmoid(along * sharpness)
                };
            }
            reach.fill(0.0);
            reach[0] = 1.0;
            for (at, node) in nodes.iter().enumerate().filter(|(_, node)| node.first_child > 0) {
                let (child, right) = (node.first_child as usize, rights[node.rule as usize]);
                if right < 0.0 {
                    reach[child + (-1.0 - right) as usize] = reach[at];
                } else {
                    (reach[child], reach[child + 1]) =
                        (reach[at] * (1.0 - right), reach[at] * right);
                }
            }

            let truth = data.target_of(index);
            miss.iter_mut()
                .zip(0..)
                .for_each(|(miss, class)| *miss = -f64::from(f64::from(class) == truth));
            if width == 1 {
                miss[0] = -(truth * target_scale - self.target.0) / self.target.1;
            }
            for ((node, leaf), outputs) in self.leaves.iter().zip(outputs.chunks_mut(width)) {
                if turn == 0 || !leaf.features.is_empty() {
                    self.leaf_outputs(leaf, &unit, row, outputs);
                }
                miss.iter_mut()
                    .zip(&*outputs)
                    .for_each(|(miss, output)| *miss += reach[*node] * output);
            }
            loss += weight * dot(&miss, &miss);

            for ((node, leaf), outputs) in self.leaves.iter().zip(outputs.chunks(width)) {
                blame[*node] = dot(&miss, outputs);
                let lines = gradient[leaf.start..].chunks_mut(leaf.features.len() + 1);
                for ((line, miss), output) in lines.zip(&miss).zip(outputs) {
                    let slope = if width == 1 { *miss } else { output * (miss - blame[*node]) };
                    self.push_back(leaf, row, 2.0 * weight * reach[*node] * slope, 1.0, line);
                }
            }
            gate_pulls.fill(0.0);
            for (at, node) in
                nodes.iter().enumerate().rev().filter(|(_, node)| node.first_child > 0)
            {
                let (child, right) = (node.first_child as usize, rights[node.rule as usize]);
                if right < 0.0 {
                    blame[at] = blame[child + (-1.0 - right) as usize];
                } else {
                    let contrast = blame[child + 1] - blame[child];
                    blame[at] = blame[child] + right * contrast;
                    gate_pulls[node.rule as usize] += reach[at] * right * (1.0 - right) * contrast;
                }
            }
            for (gate, pull) in self.gates.iter().zip(&gate_pulls) {
                if let Some(gate) = gate {
                    self.push_back(
                        gate,
                        row,
                        2.0 * weight * sharpness * pull,
                        -1.0,
                        &mut gradient[gate.start..],
                    );
                }
            }
        }
        self.through_lengths(parameters, gradient);
        loss
    }

    /// A ridge on the slopes of leaves that predict numbers. Its gradient is added to `gradient`.
    pub fn penalty(&self, parameters: &[f64], noise: f64, gradient: &mut [f64]) -> f64 {
        let mut penalty = 0.0;
        for (_, leaf) in self.leaves.iter().filter(|_| self.tree.width == 1) {
            let ridge = noise_ridge(leaf.features.len(), noise);
            for slope in (leaf.start + 1..).take(leaf.features.len()) {
                penalty += ridge * parameters[slope] * parameters[slope];
                gradient[slope] += 2.0 * ridge * parameters[slope];
            }
        }
        penalty
    }

    /// A part's features in standard deviations from its centres.
    #[inline]
    fn inputs(&self, part: &Part, row: &[f64]) -> impl Iterator<Item = f64> {
        let spreads = &self.training.scales.spreads;
        part.features
            .iter()
            .zip(&part.centres)
            .map(move |(&at, centre)| (row[at] - centre) / spreads[at])
    }

    fn leaf_outputs(&self, leaf: &Part, parameters: &[f64], row: &[f64], outputs: &mut [f64]) {
        for (output, line) in
            outputs.iter_mut().zip(parameters[leaf.start..].chunks(leaf.features.len() + 1))
        {
            let terms = self.inputs(leaf, row).zip(&line[1..]).map(|(z, slope)| z * slope);
            *output = line[0] + terms.filter(|term| !term.is_nan()).sum::<f64>();
        }
        if outputs.len() > 1 {
            softmax(outputs);
        }
    }

    /// Adds to the gradient of `sign · first + rest · inputs`, given the pull on that sum.
    #[inline]
    fn push_back(&self, part: &Part, row: &[f64], pull: f64, sign: f64, gradient: &mut [f64]) {
        gradient[0] += sign * pull;
        for (z, sum) in self.inputs(part, row).zip(&mut gradient[1..]) {
            *sum += if z.is_nan() { 0.0 } else { pull * z };
        }
    }

    fn directions(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.gates.iter().flatten().map(|gate| gate.start + 1..gate.start + 1 + gate.features.len())
    }

    fn with_unit_directions(&self, parameters: &[f64]) -> Vec<f64> {
        let mut unit = parameters.to_vec();
        for range in self.directions() {
            let length = dot(&parameters[range.clone()], &parameters[range.clone()]).sqrt();
            unit[range].iter_mut().for_each(|part| *part /= length);
        }
        unit
    }

    /// Turns gradients on unit directions into gradients on the directions as they are.
    fn through_lengths(&self, parameters: &[f64], gradient: &mut [f64]) {
        for range in self.directions() {
            let (direction, gradient) = (&parameters[range.clone()], &mut gradient[range]);
            let (square, along) = (dot(direction, direction), dot(direction, gradient));
            for (pull, part) in gradient.iter_mut().zip(direction) {
                *pull = if direction.len() == 1 {
                    0.0
                } else {
                    (*pull - along * part / square) / square.sqrt()
                };
            }
        }
    }
}
