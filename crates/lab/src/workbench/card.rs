//! A small tree as a key to follow on paper, with what became of the held-out rows at each leaf.

use coppice::{Node, Rule, share_interval};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::headline::{HeadlineQuery, HeadlineView, HeldOutScore};
use super::{Fitted, Setup};
use crate::view::{NodeView, TreeView, compared, comparison_on};
use crate::{Lab, Result};

/// More would not fit a page.
const MOST_LEAVES: usize = 16;
/// The interval of an RMSE is an approximation, which fewer rows would make a false promise.
const FEWEST_FOR_ERROR: usize = 10;

#[derive(Deserialize, TS)]
pub struct CardQuery {
    pub setup: Setup,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum CardView {
    Card(Box<PrintedCard>),
    /// What a card needs that the model lacks.
    Needs(String),
}

#[derive(Debug, Serialize, TS)]
pub struct PrintedCard {
    pub tree: TreeView,
    /// What each oblique rule adds up, by the name that its question uses.
    pub sums: Vec<(String, String)>,
    /// One for each node, in reading order.
    pub lines: Vec<CardLine>,
    /// Of two classes the rarer, which every leaf counts. With more, a leaf counts its own answer.
    pub event: Option<usize>,
    pub headline: HeadlineView,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct CardLine {
    pub node: usize,
    /// What holds on the branch into the node. It is empty at the root.
    pub condition: String,
    /// Whether a missing value or an unseen category takes that branch too.
    pub takes_unknown: bool,
    pub test_rows: usize,
    /// Only in a leaf that held-out rows reach.
    pub outcome: Option<LeafOutcome>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum LeafOutcome {
    Share { count: usize, share: HeldOutScore },
    Number { mean: f64, error: Option<HeldOutScore> },
}

impl CardQuery {
    pub fn run(self, lab: &mut Lab) -> Result<CardView> {
        let fitted = lab.fitted(&self.setup)?;
        let tree = match fitted.model.tree() {
            Err(_) => return Ok(CardView::Needs("a single tree".into())),
            Ok(tree) if !tree.is_piecewise_constant() => {
                return Ok(CardView::Needs("hard routing and constant leaves".into()));
            }
            Ok(tree) if tree.leaves() > MOST_LEAVES => {
                let leaves = tree.leaves();
                return Ok(CardView::Needs(format!("at most {MOST_LEAVES} leaves, not {leaves}")));
            }
            Ok(tree) => tree,
        };
        let mut view = fitted.tree_view(tree)?;
        let event = match view.nodes[0].counts[..] {
            [first, second] => Some(usize::from(second <= first)),
            _ => None,
        };
        let mut reached = vec![Vec::new(); view.nodes.len()];
        for (row, values) in fitted.split.test.table().rows().enumerate() {
            reached[tree.leaf(values).index()].push(row);
        }
        let (mut lines, mut sums) = (Vec::new(), Vec::new());
        let mut waiting = vec![(tree.root(), (String::new(), false))];
        while let Some((node, (condition, takes_unknown))) = waiting.pop() {
            let rows = &reached[node.index()];
            let outcome = (!rows.is_empty()).then(|| outcome(&fitted, node, rows, event));
            let (test_rows, outcome) = (rows.len(), outcome.transpose()?);
            lines.push(CardLine {
                node: node.index(),
                condition,
                takes_unknown,
                test_rows,
                outcome,
            });
            let Some(rule) = node.rule() else { continue };
            if matches!(rule, Rule::Oblique { .. }) {
                name_sum(&mut view.nodes[node.index()], &mut sums);
            }
            for (branch, child) in node.children().enumerate().rev() {
                let [asker, answerer] = [node, child].map(|node| &view.nodes[node.index()]);
                waiting.push((child, branch_of(rule, branch, asker, answerer)));
            }
        }
        let headline = HeadlineQuery { setup: self.setup }.run(lab)?;
        let card = PrintedCard { tree: view, sums, lines, event, headline };
        Ok(CardView::Card(Box::new(card)))
    }
}

/// Takes a weighted sum out of a node's question, which is printed several times.
fn name_sum(node: &mut NodeView, sums: &mut Vec<(String, String)>) {
    let Some((sum, limit)) = node.question.as_deref().and_then(compared) else { return };
    let place = sums.iter().position(|named| named.1 == sum).unwrap_or_else(|| {
        sums.push((format!("Sum {}", char::from(b'A' + sums.len() as u8)), sum.into()));
        sums.len() - 1
    });
    node.question = Some(format!("{} ≤ {limit}?", sums[place].0));
}

/// The diagram's question and answer as one statement, and whether unknown values join it.
fn branch_of(rule: &Rule, branch: usize, asker: &NodeView, child: &NodeView) -> (String, bool) {
    let question = asker.question.as_deref().unwrap_or_default();
    let subject = question.strip_suffix('?').unwrap_or(question);
    let condition = match rule {
        Rule::Present { .. } => {
            let name = subject.strip_suffix(" known").unwrap_or(subject);
            return (format!("{name} is {}", ["known", "unknown"][branch]), false);
        }
        Rule::Levels { .. } => {
            format!("{subject}: {}", child.answer.as_deref().unwrap_or_default())
        }
        _ => comparison_on(branch, question).unwrap_or_default(),
    };
    (condition, rule.missing() == branch)
}

fn outcome(
    fitted: &Fitted,
    leaf: Node<'_>,
    rows: &[usize],
    event: Option<usize>,
) -> Result<LeafOutcome> {
    let (test, total) = (&fitted.split.test, rows.len() as f64);
    let targets = rows.iter().map(|&row| test.target_of(row));
    if test.classes().is_empty() {
        let error = (rows.len() >= FEWEST_FOR_ERROR)
            .then(|| HeldOutScore::of(&fitted.model.evaluate(&test.select(rows)?)?));
        let mean = targets.map(|target| target / total).sum();
        return Ok(LeafOutcome::Number { mean, error: error.transpose()? });
    }
    let counted = &fitted.model.classes()[event.unwrap_or(leaf.class())];
    let count = targets.filter(|&class| test.classes()[class as usize] == *counted).count();
    let value = count as f64 / total;
    let share = HeldOutScore { value, interval: share_interval(value, total) };
    Ok(LeafOutcome::Share { count, share })
}
