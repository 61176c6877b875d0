//! What a dynamic program tells the search for an order about its tables.

/// The cost of a frontier, by its *weight*. That is its width, unless nodes have [`NodeWeights`].
pub(crate) trait FrontierCost {
    /// The most nodes that a frontier may have.
    const MAX_WIDTH: usize;

    /// The estimated number of states of a frontier. It must not fall as the weight grows.
    fn states(&self, weight: u8) -> f64;
}

/// What each node adds to the weight of a frontier of taken nodes. The total must fit a `u8`.
pub(crate) trait NodeWeights: FrontierCost {
    /// The weight of a frontier node with `open` edges to untaken nodes, which is at least one.
    fn weight(&self, node: u32, open: u8) -> u8;

    /// What taking `node` adds to the weight of every frontier from then on.
    fn lasting_weight(&self, node: u32) -> u8;
}
