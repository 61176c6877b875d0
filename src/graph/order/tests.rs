use super::*;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::graph::adjacency::{Adjacency, Port};

/// Each unit of weight doubles the states. A node weighs its open edges, and node 0 one for good.
struct Doubling<const MAX_WIDTH: usize>;

impl<const MAX_WIDTH: usize> FrontierCost for Doubling<MAX_WIDTH> {
    const MAX_WIDTH: usize = MAX_WIDTH;

    fn states(&self, weight: u8) -> f64 {
        (1u64 << weight) as f64
    }
}

impl<const MAX_WIDTH: usize> NodeWeights for Doubling<MAX_WIDTH> {
    fn weight(&self, _node: u32, open: u8) -> u8 {
        open
    }

    fn lasting_weight(&self, node: u32) -> u8 {
        u8::from(node == 0)
    }
}

/// The same graph without its parallel edges.
fn simple(graph: &Adjacency<Port>) -> Adjacency {
    let mut simple = Adjacency::with_capacity(0, 0);
    for node in 0..graph.nodes() as u32 {
        let neighbours = graph.of(node).iter().map(|port| port.neighbour);
        simple.push(neighbours.collect::<std::collections::BTreeSet<_>>());
    }
    simple
}

/// A path through all the nodes if `is_connected`, and random edges, at most eight at a node.
fn random_graph(rng: &mut Rng, is_connected: bool) -> Adjacency<Port> {
    let nodes = rng.between(2, 14) as u32;
    let mut edges: Vec<_> = (1..nodes).filter(|_| is_connected).map(|n| [n - 1, n]).collect();
    for _ in 0..rng.below(16) {
        let ends = [(); 2].map(|()| rng.below(nodes as usize) as u32);
        let has_room = |end| edges.iter().flatten().filter(|&other| other == end).count() < 8;
        if ends[0] != ends[1] && ends.iter().all(has_room) {
            edges.push(ends);
        }
    }
    Adjacency::from_edges(nodes as usize, edges.into_iter())
}

/// Checks an order against `measure`, which gives the width and weight after the given nodes.
fn assert_figures(order: &Order, nodes: usize, measure: impl Fn(&[u32]) -> (usize, usize)) {
    let mut sorted = order.nodes.clone();
    sorted.sort_unstable();
    assert!(sorted.into_iter().eq(0..nodes as u32), "{order:?}");
    let frontiers = || (1..=nodes).map(|taken| measure(&order.nodes[..taken]));
    let states = || frontiers().map(|(_, weight)| (1u64 << weight) as f64);
    assert_eq!(order.states, states().sum::<f64>());
    assert_eq!(order.peak_states, states().fold(0.0, f64::max));
    assert_eq!(Some(order.width), frontiers().map(|(width, _)| width).max());
}

#[test]
fn outer_frontiers_match_their_definition() {
    let (mut rng, meter) = (Rng::new(1), Meter::unlimited());
    for seed in 0..200 {
        let graph = simple(&random_graph(&mut rng, seed % 2 == 0));
        let order = unguided::search(&graph, &Doubling::<14>, 1e4, f64::INFINITY, seed, &meter);
        assert_figures(&order.unwrap().unwrap(), graph.nodes(), |taken| {
            let untaken = (0..graph.nodes() as u32).filter(|node| !taken.contains(node));
            let width = untaken.filter(|&n| graph.of(n).iter().any(|m| taken.contains(m))).count();
            (width, width)
        });
    }
}

#[test]
fn inner_frontiers_match_their_definition() {
    let (mut rng, meter, cost) = (Rng::new(2), Meter::unlimited(), Doubling::<14>);
    for _ in 0..200 {
        let graph = random_graph(&mut rng, true);
        let mut guide: Vec<u32> = (0..graph.nodes() as u32).collect();
        rng.shuffle(&mut guide);
        let order = guided::search(&graph, &cost, &[guide], |_| 1e6, &meter).unwrap().unwrap();
        let opposite = guided::opposite(&graph, &cost, order.clone(), &meter).unwrap();
        assert_eq!(opposite.nodes.first(), order.nodes.last());
        for order in [order, opposite] {
            assert_figures(&order, graph.nodes(), |taken| {
                let is_open = |port: &&Port| !taken.contains(&port.neighbour);
                let open = || taken.iter().map(|&n| graph.of(n).iter().filter(is_open).count());
                let weight = open().sum::<usize>() + usize::from(taken.contains(&0));
                (open().filter(|&ports| ports > 0).count(), weight)
            });
        }
    }
}

#[test]
fn a_grid_gets_its_pathwidth_and_no_less() {
    fn widths<const MAX_WIDTH: usize>() -> [Option<usize>; 2] {
        let (rows, columns, meter) = (4, 12, Meter::unlimited());
        let across = (0..rows * columns).filter(|n| n % columns > 0).map(|n| [n - 1, n]);
        let down = (columns..rows * columns).map(|n| [n - columns, n]);
        let grid = Adjacency::from_edges((rows * columns) as usize, across.chain(down));
        // The guide runs the wrong way, with a frontier as wide as a row.
        let (guides, cost) = ([(0..rows * columns).collect()], Doubling::<MAX_WIDTH>);
        let inner = guided::search(&grid, &cost, &guides, |_| 1e8, &meter);
        let outer = unguided::search(&simple(&grid), &cost, 1e4, f64::INFINITY, 0, &meter);
        [inner, outer].map(|order| order.unwrap().map(|order| order.width))
    }
    assert_eq!(widths::<14>(), [Some(4); 2]);
    assert_eq!(widths::<3>(), [None; 2]);
}
