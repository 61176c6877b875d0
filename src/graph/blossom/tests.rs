use super::*;
use crate::base::budget::Meter;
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

fn matcher(graph: WeightedGraph, rng: &mut Rng) -> Matcher {
    let guess: Vec<i8> = (0..graph.vertices).map(|_| rng.between(0, 6) as i8 - 3).collect();
    Matcher::new(graph, &guess, &Meter::unlimited()).unwrap()
}

/// The weight of the matching, after checking that it is one and that the duals prove it heaviest.
/// `None` if it is less than `least`, which the duals must prove too, or if there is none.
fn proved_weight(matcher: &mut Matcher, least: i64) -> Option<i64> {
    let ticker = &mut Meter::unlimited().ticker();
    let outcome = matcher.solve(least, ticker).unwrap();
    let graph = matcher.graph();
    let bound = matcher.duals(ticker).unwrap().bound(graph, ticker).unwrap().unwrap();
    assert_eq!(outcome == Outcome::TooLight, bound < least);
    let is_matched = (outcome == Outcome::Perfect).then(|| matcher.matched(ticker).unwrap())?;
    let edges = || graph.edges.iter().zip(&is_matched).filter_map(|(edge, is)| is.then_some(edge));
    let mut ends: Vec<u32> = edges().flat_map(|edge| edge.ends).collect();
    ends.sort_unstable();
    assert!(ends.into_iter().eq(0..graph.vertices));
    assert_eq!(edges().map(|edge| i64::from(edge.weight)).sum::<i64>(), bound);
    Some(bound)
}

fn reweigh_some(matcher: &mut Matcher, rng: &mut Rng) {
    for _ in 0..rng.between(1, 5) {
        let edge = rng.below(matcher.graph().edges.len());
        matcher.reweigh(edge as u32, rng.between(0, 20) as i32 - 8);
    }
}

#[test]
fn agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let vertices = 2 * rng.between(1, 6);
        let mut matcher = matcher(random_graph(&mut rng, vertices), &mut rng);
        for least in [i64::MIN, rng.below(40) as i64, rng.below(10) as i64, i64::MIN] {
            let heaviest = brute_force(matcher.graph(), (1 << vertices) - 1);
            let expected = heaviest.filter(|&weight| weight >= least);
            assert_eq!(proved_weight(&mut matcher, least), expected, "{:?}", matcher.graph());
            reweigh_some(&mut matcher, &mut rng);
        }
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
        let mut matcher = matcher(graph, &mut rng);
        for _ in 0..4 {
            let weight = proved_weight(&mut matcher, i64::MIN).unwrap();
            reweigh_some(&mut matcher, &mut rng);
            proved_weight(&mut matcher, weight + 2);
            reweigh_some(&mut matcher, &mut rng);
        }
    }
}

#[test]
fn duals_that_are_too_low_prove_nothing() {
    let graph = WeightedGraph { vertices: 2, edges: vec![Edge { ends: [0, 1], weight: 5 }] };
    let (mut matcher, ticker) =
        (matcher(graph, &mut Rng::new(3)), &mut Meter::unlimited().ticker());
    assert_eq!(proved_weight(&mut matcher, 0), Some(5));
    let mut duals = matcher.duals(ticker).unwrap();
    duals.vertex_values[0] -= 1;
    assert_eq!(duals.bound(matcher.graph(), ticker), Ok(None));
}
