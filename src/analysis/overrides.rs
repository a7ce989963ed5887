//! A query's `overrideSettings`: KataGo's settings are checked as KataGo checks them, and those
//! that Yose has too are applied. The others get a warning.

use std::time::Duration;

use serde_json::Map;

use super::fields::{Fault, Fields, fault};
use crate::board::Colour;
use crate::engine::settings::{Parameter, Settings};
use crate::text::{excerpt, plain};
use Kind::{Flag, Number, Player, Text, Whole};

#[derive(Clone, Copy)]
enum Kind {
    Number(f64, f64),
    Whole(u64, u64),
    Flag,
    Player,
    /// Checked as it is applied.
    Text,
}

const MOST_VISITS: u64 = 1 << 50;

/// The settings that a query may override in KataGo 1.16, by the values that they take.
const SETTINGS: &[(Kind, &str)] = &[
    (Text, "reportAnalysisWinratesAs humanSLProfile"),
    (Player, "playoutDoublingAdvantagePla"),
    (
        Flag,
        "fpuParentWeightByVisitedPolicy useNoisePruning useUncertainty useGraphSearch \
        rootNoiseEnabled rootSymmetryPruning useLcbForSelection useNonBuggyLcb \
        rootPruneUselessMoves conservativePass fillDameBeforePass enablePassingHacks \
        enableMorePassingHacks antiMirror ignorePreRootHistory ignoreAllHistory useEvalCache \
        humanSLChosenMoveIgnorePass",
    ),
    (
        Whole(1, MOST_VISITS),
        "maxVisits maxPlayouts maxVisitsPondering maxPlayoutsPondering evalCacheMinVisits",
    ),
    (Whole(1, 4096), "numSearchThreads"),
    (Whole(1, 8), "rootNumSymmetriesToSample"),
    (Whole(3, 50), "graphSearchRepBound"),
    (Whole(8, 24), "nodeTableShardsPowerOfTwo"),
    (
        Number(0.0, 1.0),
        "searchFactorAfterOnePass searchFactorAfterTwoPass winLossUtilityFactor \
        staticScoreUtilityFactor dynamicScoreUtilityFactor drawEquivalentWinsForWhite \
        dynamicScoreCenterZeroWeight cpuctUtilityStdevScale fpuLossProp fpuParentWeight \
        policyOptimism valueWeightExponent graphSearchCatchUpLeakProb rootDirichletNoiseWeight \
        rootFpuLossProp rootPolicyOptimism chosenMoveTemperatureOnlyBelowProb minVisitPropForLCB \
        subtreeValueBiasFactor subtreeValueBiasFreeProp subtreeValueBiasWeightExponent \
        treeReuseCarryOverTimeFactor humanSLRootExploreProbWeightless \
        humanSLRootExploreProbWeightful humanSLPlaExploreProbWeightless \
        humanSLPlaExploreProbWeightful humanSLOppExploreProbWeightless \
        humanSLOppExploreProbWeightful humanSLChosenMoveProp",
    ),
    (Number(0.0, 2.0), "fpuReductionMax rootFpuReductionMax uncertaintyExponent"),
    (
        Number(0.0, 5.0),
        "wideRootNoise fpuParentWeightByVisitedPolicyPow chosenMoveTemperature \
        chosenMoveTemperatureEarly",
    ),
    (Number(0.0, 10.0), "cpuctExploration cpuctExplorationLog cpuctUtilityStdevPrior"),
    (Number(0.0, 100.0), "cpuctUtilityStdevPriorWeight rootDesiredPerChildVisitsCoeff"),
    (
        Number(0.0, 1000.0),
        "midgameTurnPeakTime endgameTurnTimeDecay humanSLCpuctExploration humanSLCpuctPermanent",
    ),
    (Number(0.0, 3600.0), "lagBuffer"),
    (Number(0.0, 1e9), "humanSLChosenMovePiklLambda"),
    (Number(0.0, 1e10), "chosenMoveSubtract chosenMovePrune"),
    (Number(0.0, 1e20), "maxTime maxTimePondering minPlayoutsPerThread"),
    (Number(0.0, 1e50), "noisePruningCap"),
    (Number(-1.0, 1.0), "noResultUtilityForWhite rootEndingBonusPoints"),
    (Number(-3.0, 3.0), "playoutDoublingAdvantage avoidRepeatedPatternUtility"),
    (Number(0.0001, 1.0), "uncertaintyCoeff"),
    (Number(0.001, 2.0), "obviousMovesPolicyEntropyTolerance obviousMovesPolicySurpriseTolerance"),
    (Number(0.001, 10.0), "noisePruneUtilityScale"),
    (Number(0.001, 1e4), "rootDirichletNoiseTotalConcentration"),
    (Number(0.01, 1.0), "obviousMovesTimeFactor futileVisitsThreshold"),
    (Number(0.01, 5.0), "nnPolicyTemperature"),
    (
        Number(0.01, 100.0),
        "rootPolicyTemperature rootPolicyTemperatureEarly overallocateTimeFactor midgameTimeFactor",
    ),
    (Number(0.01, 1000.0), "numVirtualLossesPerThread"),
    (Number(0.1, 1e5), "chosenMoveTemperatureHalflife"),
    (Number(0.2, 5.0), "dynamicScoreCenterScale"),
    (Number(1.0, 12.0), "lcbStdevs"),
    (Number(1.0, 100.0), "uncertaintyMaxWeight"),
    (Number(10.0, 1e5), "cpuctExplorationBase"),
];

impl Kind {
    fn check(self, text: &str) -> Result<(), String> {
        let (is_right, expected) = match self {
            Number(least, most) => (
                text.parse().is_ok_and(|number| (least..=most).contains(&number)),
                format!("a number from {least:?} to {most:?}"),
            ),
            Whole(least, most) => (
                text.parse().is_ok_and(|number| (least..=most).contains(&number)),
                format!("a whole number from {least} to {most}"),
            ),
            Flag => (text.to_ascii_lowercase().parse::<bool>().is_ok(), "true or false".into()),
            Player => (Colour::parse(text).is_some(), "BLACK or WHITE".into()),
            Text => return Ok(()),
        };
        is_right.then_some(()).ok_or_else(|| format!("{:?} is not {expected}", excerpt(text)))
    }
}

/// Those that a query may set, which are [parameters](Parameter) of Yose's too.
const HONOURED: &str = "maxTime maxVisits maxPlayouts reportAnalysisWinratesAs humanSLProfile";
/// The same, where there is a net.
const HONOURED_BY_NETS: &str = "wideRootNoise rootPolicyTemperature playoutDoublingAdvantage \
    playoutDoublingAdvantagePla ignorePreRootHistory";

/// `usual` as the query changes it, and any warnings.
pub fn settings(fields: Fields, usual: &Settings) -> Result<(Settings, Vec<Fault>), Fault> {
    let overrides = fields.optional::<Map<_, _>>("overrideSettings")?.unwrap_or_default();
    let (mut settings, bad) = (usual.clone(), fault::<String>("overrideSettings"));
    let (mut unknown, mut ignored) = (Vec::new(), Vec::new());
    let own_visits = fields.optional::<f64>("maxVisits")?;
    if own_visits.is_some() || overrides.contains_key("maxVisits") {
        // `--playouts` is only for queries that name no effort.
        settings.playouts = None;
    }
    for (name, value) in &overrides {
        let is_in = |names: &str| names.split(' ').any(|known| known == name);
        let Some((kind, _)) = SETTINGS.iter().find(|row| is_in(row.1)) else {
            unknown.push(excerpt(name));
            continue;
        };
        let (text, bad) = (plain(value), |cause| bad(format!("{name}: {cause}")));
        kind.check(text.trim()).map_err(bad)?;
        if name.starts_with("humanSL") && name != "humanSLProfile" && usual.human.net.is_none() {
            return Err(bad("it needs a net given by -human-model".into()));
        }
        match name.as_str() {
            // Elsewhere 0 lifts the limit.
            "maxTime" if text.trim().parse() == Ok(0.0) => settings.seconds = Some(Duration::ZERO),
            "antiMirror" if text.trim().eq_ignore_ascii_case("false") => {}
            _ if is_in(HONOURED) || usual.net.is_some() && is_in(HONOURED_BY_NETS) => {
                let parameter = Parameter::named(name).expect("it is one of Yose's");
                (parameter.set)(&mut settings, text.trim()).map_err(bad)?;
            }
            _ => ignored.push(excerpt(name)),
        }
    }
    if settings.human.profile != usual.human.profile {
        settings.check_profile().map_err(fault("overrideSettings"))?;
    }
    if let Some(visits) = own_visits {
        let checked = Whole(1, MOST_VISITS).check(&visits.to_string());
        checked.map_err(|_| fault("maxVisits")("must be a whole number, 1 or more, up to 2^50"))?;
        settings.visits = Some(visits as u64);
    }
    let options = &mut settings.net_options;
    let temperature = fields.within("rootPolicyTemperature", 0.01..=100.0)?;
    options.root_temperature = temperature.unwrap_or(options.root_temperature);
    let first_play = fields.within("rootFpuReductionMax", 0.0..=2.0)?;
    options.tuning.root_first_play = first_play.unwrap_or(options.tuning.root_first_play);
    let lists = [
        ("unknown settings, which are ignored", unknown),
        ("settings that have no effect in Yose", ignored),
    ];
    let lists = lists.into_iter().filter(|list| !list.1.is_empty());
    let mut warnings =
        Vec::from_iter(lists.map(|(kind, names)| format!("{kind}: {}", names.join(", "))));
    if settings.net_options.advantage != usual.net_options.advantage {
        warnings.extend(settings.advantage_notice().map(str::to_owned));
    }
    Ok((settings, warnings.into_iter().map(bad).collect()))
}
