//! How the search treats one kind of game and evaluator.

/// What a player tries to get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// The win and nothing else.
    Win,
    /// The win first. Points count for more as the game grows lopsided, which keeps play real in
    /// handicap games and margins sensible. `scale` is a lead, in points, that is hard to overturn.
    WinAndPoints { scale: f32 },
    /// Points alone, of which evaluations stray from their mean by about `scale`.
    Points { scale: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub aim: Aim,
    /// The visits that a position gets before its options are listed. At 0 they are listed on the
    /// first visit, just before that same position is evaluated.
    pub expand_after: u32,
    /// The most options kept for a position below the root, likeliest first.
    pub most_options: usize,
    /// A position with `n` visits weighs its likeliest `first_width + widening * sqrt(n)` options.
    pub first_width: f32,
    pub widening: f32,
    /// The weight of the PUCT term, `prior * sqrt(parent visits) / (1 + visits)`.
    pub exploration: f32,
    /// The weight of `sqrt(prior)` as a bonus that fades with visits.
    pub prior_bias: f32,
    /// How much worse than its siblings an unvisited option is taken to be.
    pub first_play_penalty: f32,
    /// RAVE keeps statistics on the actions below this number; 0 turns it off.
    pub rave_actions: usize,
    /// The visits at which an option's own results count as much as RAVE's.
    pub rave_equivalence: f32,
    /// The standard deviation of one evaluation's payoff in an even position.
    pub noise: f32,
    /// Evaluations of the root, before a new tree is grown, that tell how lopsided the game is.
    pub probes: u32,
    /// Whether each visit draws a different state. Nothing is then proved.
    pub hidden: bool,
    /// The number of points whose ownership the simulation reports.
    pub points: usize,
}

impl Style {
    /// For playouts with flat priors and no RAVE.
    pub const PLAIN: Self = Self {
        aim: Aim::Win,
        expand_after: 1,
        most_options: usize::MAX,
        first_width: f32::INFINITY,
        widening: 0.0,
        exploration: 2.0,
        prior_bias: 0.5,
        first_play_penalty: 0.0,
        rave_actions: 0,
        rave_equivalence: 600.0,
        noise: 0.5,
        probes: 16,
        hidden: false,
        points: 0,
    };

    /// For playouts with learnt priors. Set `rave_actions` too.
    pub const PATTERNS: Self = Self {
        expand_after: 4,
        most_options: 64,
        first_width: 8.0,
        widening: 0.8,
        exploration: 0.3,
        prior_bias: 0.5,
        probes: 32,
        ..Self::PLAIN
    };
}
