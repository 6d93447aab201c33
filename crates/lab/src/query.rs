//! Everything a page can ask, by the wasm module that answers it. A query may be in several.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Lab, Result, basics, beyond, boosting, depth, forecast, rare, space, toy, view, workbench,
};

/// Any one of a module's queries. A module holds only the code that these reach.
pub trait Module: DeserializeOwned {
    type View: Serialize;

    fn run(self, lab: &mut Lab) -> Result<Self::View>;
}

/// Pairs each query with its view under one key, so that TypeScript can tell one from the other.
macro_rules! module {
    ($module:ident { $($kind:ident($query:ty) -> $view:ty;)* }) => {
        #[derive(Deserialize, TS)]
        #[serde(rename_all = "camelCase")]
        #[ts(rename = concat!(stringify!($module), "Queries"))]
        pub enum $module { $($kind($query),)* }

        const _: () = {
            #[derive(Serialize, TS)]
            #[serde(rename_all = "camelCase")]
            #[ts(rename = concat!(stringify!($module), "Views"))]
            pub enum Views { $($kind(Box<$view>),)* }

            impl Module for $module {
                type View = Views;

                fn run(self, lab: &mut Lab) -> Result<Views> {
                    match self {
                        $(Self::$kind(query) => Ok(Views::$kind(Box::new(query.run(lab)?))),)*
                    }
                }
            }
        };
    };
}

macro_rules! modules {
    ($($module:ident { $($queries:tt)* })*) => {
        $(module!($module { Sample(toy::SampleQuery) -> view::Points; $($queries)* });)*

        /// A query of any module.
        #[derive(TS)]
        #[ts(untagged)]
        pub enum Query { $($module(Box<$module>),)* }

        #[derive(TS)]
        #[ts(untagged)]
        pub enum View { $($module(<$module as Module>::View),)* }
    };
}

modules! {
    Basics {
        Tennis(basics::TennisQuery) -> basics::TennisView;
        Impurity(basics::ImpurityQuery) -> basics::ImpurityView;
        SplitFinder(basics::SplitFinderQuery) -> basics::SplitFinderView;
        GrowSteps(basics::GrowStepsQuery) -> basics::GrowStepsView;
        ByHand(basics::ByHandQuery) -> basics::ByHandView;
        IrisRegions(basics::IrisRegionsQuery) -> basics::IrisRegionsView;
        Pruning(basics::PruningQuery) -> basics::PruningView;
        RootStability(basics::RootStabilityQuery) -> basics::RootStabilityView;
        AppTable(basics::AppTableQuery) -> basics::AppTableView;
        Applicant(basics::ApplicantQuery) -> basics::ApplicantView;
        Formula(basics::FormulaQuery) -> basics::FormulaView;
    }
    Space {
        SoftTree(beyond::SoftTreeQuery) -> beyond::SoftTreeView;
        Partitions(space::PartitionsQuery) -> space::PartitionsView;
        Probabilities(space::ProbabilitiesQuery) -> space::ProbabilitiesView;
        Bootstrap(space::BootstrapQuery) -> space::BootstrapView;
        Forest(space::ForestQuery) -> space::ForestView;
        Variance(space::VarianceQuery) -> space::VarianceView;
        Extrapolation(space::ExtrapolationQuery) -> forecast::ForecastView;
    }
    Beyond {
        Routing(beyond::RoutingQuery) -> beyond::RoutingView;
        SoftTree(beyond::SoftTreeQuery) -> beyond::SoftTreeView;
        Batch(beyond::BatchQuery) -> beyond::BatchView;
        ModelLeaves(beyond::ModelLeavesQuery) -> beyond::ModelLeavesView;
        Oblique(beyond::ObliqueQuery) -> beyond::ObliqueView;
        Oblivious(beyond::ObliviousQuery) -> beyond::ObliviousView;
        Problem(beyond::Problem) -> beyond::Cloud;
        Builder(beyond::BuilderQuery) -> beyond::BuilderView;
        TradeOffs(beyond::TradeOffsQuery) -> beyond::TradeOffsView;
    }
    Boosting {
        BoostSteps(boosting::BoostStepsQuery) -> boosting::BoostStepsView;
        BoostSurface(boosting::BoostSurfaceQuery) -> boosting::BoostSurfaceView;
        BoostExtrapolation(boosting::BoostExtrapolationQuery) -> forecast::ForecastView;
        Rare(rare::RareQuery) -> rare::RareView;
    }
    Depth {
        Scenario(depth::ScenarioQuery) -> depth::ScenarioView;
        FailedIdeas(depth::FailedIdeasQuery) -> depth::FailedIdeasView;
        Interactions(depth::InteractionsQuery) -> depth::InteractionsView;
        RealCounts(depth::RealCountsQuery) -> depth::RealCountsView;
        Saturation(depth::SaturationQuery) -> depth::SaturationView;
        Scaling(depth::ScalingQuery) -> depth::ScalingView;
    }
    Workbench {
        Hold(workbench::sheet::Piece) -> ();
        Profile(workbench::profile::ProfileQuery) -> Vec<workbench::profile::ColumnProfile>;
        Giveaways(workbench::giveaway::GiveawaysQuery) -> Vec<usize>;
        Drawing(workbench::drawing::DrawingQuery) -> crate::edit::EditedPoints;
        Backdrop(workbench::drawing::BackdropQuery) -> Option<view::Surface>;
        Advance(workbench::training::AdvanceQuery) -> workbench::training::Progress;
        GrowTrees(workbench::training::GrowTreesQuery) -> view::Bytes;
        TakeTrees(workbench::training::TakeTreesQuery) -> ();
        Headline(workbench::headline::HeadlineQuery) -> workbench::headline::HeadlineView;
        Outline(workbench::outline::OutlineQuery) -> workbench::outline::OutlineView;

        // Understanding
        Branch(workbench::understand::BranchQuery) -> workbench::understand::BranchView;
        LeafRules(workbench::understand::LeafRulesQuery) -> workbench::understand::LeafRulesView;
        FeatureMap(workbench::understand::FeatureMapQuery) -> workbench::understand::FeatureMapView;
        Mistakes(workbench::understand::MistakesQuery) -> workbench::understand::MistakesView;
        Flagging(workbench::understand::FlaggingQuery) -> workbench::understand::FlaggingView;
        Residuals(workbench::understand::ResidualsQuery) -> workbench::understand::ResidualsView;
        Versus(workbench::understand::VersusQuery) -> workbench::understand::VersusView;
        DepthSweep(workbench::understand::DepthSweepQuery) -> workbench::understand::DepthSweepView;
        Reliance(workbench::understand::RelianceQuery) -> view::Floats;
        Shuffle(workbench::understand::ShuffleQuery) -> workbench::understand::ShuffleView;
        Dependence(workbench::understand::DependenceQuery) -> workbench::understand::DependenceView;
        Coefficients(workbench::understand::CoefficientsQuery) -> workbench::understand::CoefficientsView;
        Reason(workbench::understand::ReasonQuery) -> workbench::understand::ReasonView;

        // Taking away
        Card(workbench::card::CardQuery) -> workbench::card::CardView;
        ModelSize(workbench::saving::ModelSizeQuery) -> workbench::saving::ModelSize;
        ModelJson(workbench::saving::ModelJsonQuery) -> String;
    }
}
