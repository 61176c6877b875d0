//! The settings of the walks. Attempts from a fill cycle through the recipes: no one setting suits
//! every heap, and which suits a given heap is quicker to try than to predict.

use super::moves::Move::{self, BorderChain, Chain, Flip, Shift, StripRun};
use super::walk::WalkSettings;

pub(super) struct Recipe {
    pub(super) name: &'static str,
    /// Whether to settle the inside first and the order of the border strips afterwards. That is
    /// far easier, unless the strips can hardly be reordered.
    pub(super) inside_first: bool,
    pub(super) settings: WalkSettings,
    /// The work without progress after which the first attempt of this recipe ends.
    pub(super) patience: u64,
}

const EVERY_MOVE: &[Move] = &[Flip, StripRun, Chain, BorderChain];

pub(super) const RECIPES: &[Recipe] = &[
    Recipe { name: "cold", inside_first: false, settings: COLD, patience: 40_000 },
    Recipe { name: "warm", inside_first: true, settings: WARM, patience: 300_000 },
    Recipe { name: "flawless", inside_first: true, settings: FLAWLESS, patience: 300_000 },
];

/// For heaps with many kinds, where small moves lower the distance all the way to 0.
const COLD: WalkSettings = WalkSettings {
    moves: EVERY_MOVE,
    border_only: false,
    inside_weight: 1.5,
    border_weight: 1.5,
    scarcity_weight: 3.0,
    surprisal_weight: 0.0,
    price_step: 0.06,
};

/// For heaps in which as many 1s leave each piece as enter it, as in the six-vertex model. Errors
/// on the border weigh much, and those inside little.
const WARM: WalkSettings = WalkSettings {
    moves: &[Chain, BorderChain],
    inside_weight: 0.35,
    border_weight: 2.0,
    scarcity_weight: 5.5,
    price_step: 0.01,
    ..COLD
};

/// For heaps where the border determines the inside. No foreign piece is ever laid, as it could
/// only leave by another long chain.
const FLAWLESS: WalkSettings = WalkSettings {
    moves: &[BorderChain],
    border_only: false,
    inside_weight: 0.3,
    border_weight: 0.45,
    scarcity_weight: 30.0,
    surprisal_weight: 0.0,
    price_step: 0.0,
};

/// For a mosaic, whose boundaries must move as a whole. A flaw that appears in a texture is soon
/// stretched too far to be removed, so it must cost more than the number of places for it repays.
pub(super) const MOSAIC: WalkSettings = WalkSettings {
    moves: &[Flip, Chain, Shift],
    border_only: false,
    inside_weight: 1.5,
    border_weight: 3.0,
    scarcity_weight: 0.0,
    surprisal_weight: 1.2,
    price_step: 0.1,
};

/// Reorders the border strips around a finished inside.
pub(super) const STRIPS: WalkSettings =
    WalkSettings { moves: &[StripRun], border_only: true, border_weight: 2.0, ..FINISH };

/// Takes the last steps, and seldom accepts a worse board. Its cost is the distance itself.
pub(super) const FINISH: WalkSettings = WalkSettings {
    moves: EVERY_MOVE,
    border_only: false,
    inside_weight: 2.5,
    border_weight: 2.5,
    scarcity_weight: 0.0,
    surprisal_weight: 0.0,
    price_step: 0.0,
};
