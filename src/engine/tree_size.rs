//! Knuth's estimator of the cost of a search tree, with a beam in place of his single path.
//!
//! Idea: go down the tree level by level, and keep a random sample of each. A node of the sample
//! has a weight, the number of nodes that it stands for, which grows whenever a level is thinned.
//!
//! Every child is equally likely to be kept, so the estimate is unbiased, though it varies widely
//! on a lopsided tree. It only chooses among exact methods, or gives a warning. It is seeded and
//! uses only basic arithmetic, so it is the same everywhere. Cost: `width` nodes on each level.

use crate::Stop;
use crate::base::random::Rng;

/// How the children that are kept are chosen.
pub(crate) enum Thinning {
    /// At random, without replacement.
    Uniform,
    /// One from each of so many equal stretches. They stay in order, so neighbours share ancestors.
    Stratified,
}

/// A search tree whose nodes can be visited in any order. It polls the meter itself.
pub(crate) trait SampledTree {
    type Node;
    /// Leads from a node to a child. Most children are dropped, so only this much is made of them.
    type Edge: Copy;
    const THINNING: Thinning;

    /// Passes each edge out of `node` to `add`, and returns the cost of the node.
    fn expand(
        &mut self,
        node: &Self::Node,
        depth: usize,
        add: impl FnMut(Self::Edge),
    ) -> Result<f64, Stop>;

    fn child(&mut self, node: &Self::Node, edge: Self::Edge) -> Result<Self::Node, Stop>;
}

#[derive(Debug, PartialEq)]
pub(crate) struct TreeSize {
    /// The edges out of the expanded nodes.
    pub(crate) edges: f64,
    /// The sum of the expanded nodes' costs.
    pub(crate) cost: f64,
}

/// The size of the first `levels` levels. Exact if none is wider than `width`.
pub(crate) fn estimate<T: SampledTree>(
    tree: &mut T,
    root: T::Node,
    levels: usize,
    width: usize,
    rng: &mut Rng,
) -> Result<TreeSize, Stop> {
    let (mut beam, mut edges) = (vec![root], Vec::new());
    let (mut weight, mut size) = (1.0, TreeSize { edges: 0.0, cost: 0.0 });
    for depth in 0..levels {
        edges.clear();
        for (parent, node) in beam.iter().enumerate() {
            size.cost += weight * tree.expand(node, depth, |edge| edges.push((parent, edge)))?;
        }
        let (all, kept) = (edges.len(), edges.len().min(width));
        if kept == 0 {
            break;
        }
        size.edges += weight * all as f64;
        weight *= all as f64 / kept as f64;
        let pick = |index: usize| {
            let (parent, edge) = match T::THINNING {
                Thinning::Uniform => edges.swap_remove(rng.below(all - index)),
                Thinning::Stratified if kept == all => edges[index],
                Thinning::Stratified => edges[(index * all + rng.below(all)) / kept],
            };
            tree.child(&beam[parent], edge)
        };
        beam = (0..kept).map(pick).collect::<Result<_, _>>()?;
    }
    Ok(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Node n has the children 0 to n - 1, so the tree under it has 2^n nodes.
    struct Binomial<const IS_STRATIFIED: bool>;

    impl<const IS_STRATIFIED: bool> SampledTree for Binomial<IS_STRATIFIED> {
        type Node = usize;
        type Edge = usize;
        const THINNING: Thinning =
            if IS_STRATIFIED { Thinning::Stratified } else { Thinning::Uniform };

        fn expand(&mut self, &node: &usize, _: usize, add: impl FnMut(usize)) -> Result<f64, Stop> {
            (0..node).for_each(add);
            Ok(1.0)
        }

        fn child(&mut self, _: &usize, edge: usize) -> Result<usize, Stop> {
            Ok(edge)
        }
    }

    #[test]
    fn exact_when_wide_and_unbiased_when_narrow() {
        fn check(mut tree: impl SampledTree<Node = usize>) {
            let mut rng = Rng::new(1);
            assert_eq!(
                estimate(&mut tree, 8, 9, 70, &mut rng),
                Ok(TreeSize { edges: 255.0, cost: 256.0 })
            );
            assert_eq!(
                estimate(&mut tree, 8, 3, 70, &mut rng),
                Ok(TreeSize { edges: 8.0 + 28.0 + 56.0, cost: 1.0 + 8.0 + 28.0 })
            );
            let sum: f64 =
                (0..4000).map(|_| estimate(&mut tree, 8, 9, 3, &mut rng).unwrap().cost).sum();
            assert!((sum / 4000.0 / 256.0 - 1.0).abs() < 0.06, "{sum}");
        }
        check(Binomial::<false>);
        check(Binomial::<true>);
    }
}
