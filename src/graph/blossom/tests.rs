use super::*;
use crate::base::random::Rng;

/// The heaviest perfect matching of the vertices in `open`, by trying every one.
fn brute_force(graph: &WeightedGraph, open: u32) -> Option<i64> {
    if open == 0 {
        return Some(0);
    }
    let first = open & open.wrapping_neg();
    let fitting = graph.edges.iter().filter_map(|edge| {
        let ends = 1 << edge.ends[0] | 1 << edge.ends[1];
        (ends & first != 0 && ends & !open == 0).then_some((ends, i64::from(edge.weight)))
    });
    fitting.filter_map(|(ends, weight)| Some(brute_force(graph, open & !ends)? + weight)).max()
}

fn random_graph(rng: &mut Rng, vertices: usize) -> WeightedGraph {
    let spread = [1, 3, 40][rng.below(3)];
    let edges = (0..rng.between(vertices, 4 * vertices)).map(|_| {
        let a = rng.below(vertices);
        let b = (a + rng.between(1, vertices - 1)) % vertices;
        Edge { ends: [a as u32, b as u32], weight: rng.between(0, spread) as i32 - 1 }
    });
    WeightedGraph { vertices: vertices as u32, edges: edges.collect() }
}

/// The weight of the matching, after checking that it is one and that the duals prove it heaviest.
fn proved_weight(graph: &WeightedGraph) -> Option<i64> {
    let optimum = heaviest(graph, &Meter::unlimited()).unwrap()?;
    let mut twice = 0;
    for (vertex, &index) in (0..).zip(&optimum.matched_by) {
        let edge = graph.edges[index as usize];
        assert!(edge.ends.contains(&vertex));
        assert!(edge.ends.iter().all(|&end| optimum.matched_by[end as usize] == index));
        twice += i64::from(edge.weight);
    }
    assert_eq!(optimum.duals.bound(graph, &mut Meter::unlimited().ticker()), Ok(Some(twice / 2)));
    Some(twice / 2)
}

#[test]
fn agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let vertices = 2 * rng.between(1, 6);
        let graph = random_graph(&mut rng, vertices);
        assert_eq!(proved_weight(&graph), brute_force(&graph, (1 << vertices) - 1), "{graph:?}");
    }
}

#[test]
fn proves_its_result_on_larger_graphs() {
    let mut rng = Rng::new(2);
    for _ in 0..300 {
        let pairs = rng.between(10, 150);
        let mut graph = random_graph(&mut rng, 2 * pairs);
        graph.edges.extend(
            (0..pairs as u32).map(|pair| Edge { ends: [2 * pair, 2 * pair + 1], weight: -2 }),
        );
        assert!(proved_weight(&graph).is_some());
    }
}

#[test]
fn duals_that_are_too_low_prove_nothing() {
    let graph = WeightedGraph { vertices: 2, edges: vec![Edge { ends: [0, 1], weight: 5 }] };
    let mut duals = heaviest(&graph, &Meter::unlimited()).unwrap().unwrap().duals;
    duals.vertex_values[0] -= 1;
    assert_eq!(duals.bound(&graph, &mut Meter::unlimited().ticker()), Ok(None));
}
