//! Grows a tree level by level, with one rule for all the nodes of a level.

use super::candidate::place_thresholds;
use super::grower::{Bud, Grower};
use crate::Tree;
use crate::error::Result;
use crate::score::Opened;
use crate::split::Level;

impl Grower<'_> {
    pub(super) fn grow_by_level(&mut self, tree: &mut Tree, root: Bud) -> Result<()> {
        let mut buds = vec![root.clone()];
        for depth in 0..self.growth.max_depth {
            let mut level = Level::new(self.data.len(), root.opened.scale);
            for bud in buds.iter().filter(|bud| !bud.opened.pure) {
                level.add(self.columns.rows(bud.rows.clone()), bud.opened);
            }
            let opened =
                Opened { loss: 0.0, pure: buds.iter().all(|bud| bud.opened.pure), ..root.opened };
            self.judge.level = Some(level);
            let found =
                self.choose(&Bud { depth, seed: root.seed.part(depth), opened, ..root.clone() });
            self.judge.level = None;
            let Some(mut candidate) = found else { break };
            // Each node has only one of the two rows, if that, so all are parted by value.
            let rule = std::slice::from_mut(&mut candidate.rule);
            place_thresholds(self.data.table(), rule, &[candidate.between.take()]);

            let mut children = Vec::new();
            for bud in &buds {
                let first = children.len();
                self.sprout(tree, bud, &candidate, &mut children);
                let parted = children[first..].iter().map(|child| child.opened).collect::<Vec<_>>();
                tree.split(bud.node, depth, children[first].node, bud.opened.gain_over(&parted));
            }
            if !candidate.saw_missing {
                candidate
                    .rule
                    .send_missing_to_heaviest(children.iter().map(|child| child.opened.weight));
            }
            tree.push_rule(candidate.rule);
            tree.check_room(4)?;
            buds = children;
        }
        Ok(())
    }
}
