use dashu_int::IBig;

use super::Kasteleyn;
use super::orientation::reversed_edges;
use super::primes::Primes;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::testing::assert_uniform;

fn is_planar(edges: &[[u32; 2]]) -> bool {
    let mut nodes: Vec<u32> = edges.concat();
    nodes.sort_unstable();
    nodes.dedup();
    let number = |node| nodes.binary_search(&node).unwrap() as u32;
    let edges: Vec<_> = edges.iter().map(|ends| ends.map(number)).collect();
    reversed_edges(nodes.len(), &edges).expect("an embedding obeys Euler's formula").is_some()
}

/// A random triangulation, by putting each node into a face and then flipping edges.
fn triangulation(nodes: u32, rng: &mut Rng) -> Vec<[u32; 2]> {
    let mut faces = vec![[0, 1, 2], [0, 2, 1]];
    for node in 3..nodes {
        let [a, b, c] = faces.swap_remove(rng.below(faces.len()));
        faces.extend([[a, b, node], [b, c, node], [c, a, node]]);
    }
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    for _ in 0..2 * nodes {
        let first = rng.below(faces.len());
        let [a, b, c] = turns(faces[first])[rng.below(3)];
        let beyond = |from, to| {
            let mut darts = faces.iter().enumerate().flat_map(|(i, &f)| turns(f).map(|t| (i, t)));
            darts.find(|(_, turn)| turn[..2] == [from, to]).map(|(i, turn)| (i, turn[2]))
        };
        let (second, d) = beyond(b, a).unwrap();
        if c != d && beyond(c, d).is_none() {
            (faces[first], faces[second]) = ([a, d, c], [d, b, c]);
        }
    }
    faces.into_iter().flat_map(turns).filter(|[a, b, _]| a < b).map(|[a, b, _]| [a, b]).collect()
}

#[test]
fn planar_graphs_are_embedded_and_no_others() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let nodes = rng.between(6, 24) as u32;
        let (mut edges, kept) = (triangulation(nodes, &mut rng), rng.between(30, 100));
        edges.retain(|_| rng.percent(kept));
        rng.shuffle(&mut edges);
        assert!(is_planar(&edges), "{edges:?}");

        // A subdivided K(3,3) or K(5) on its nodes makes any graph non-planar.
        let mut hubs: Vec<u32> = (0..nodes).collect();
        rng.shuffle(&mut hubs);
        let is_bipartite = rng.percent(50);
        let pairs = (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
        let pairs = pairs.filter(|&(a, b)| if is_bipartite { a >= 3 && b < 3 } else { a < 5 });
        for (middle, (a, b)) in (nodes..).zip(pairs) {
            edges.extend([[hubs[a], middle], [middle, hubs[b]]]);
        }
        rng.shuffle(&mut edges);
        assert!(!is_planar(&edges), "{edges:?}");
    }
}

/// A shuffled piece of the square grid with some edges missing, so with cut nodes and several parts.
fn damaged_grid(rows: usize, columns: usize, kept: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
    let numbers = [(); 2].map(|()| {
        let mut numbers: Vec<usize> = (0..rows * columns / 2).collect();
        rng.shuffle(&mut numbers);
        numbers
    });
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let pairs = cells.flat_map(|(r, c)| [[(r, c), (r + 1, c)], [(r, c), (r, c + 1)]]);
    let pairs = pairs.filter(|[_, (r, c)]| *r < rows && *c < columns && rng.percent(kept));
    let edge = |mut ends: [(usize, usize); 2]| {
        ends.sort_by_key(|(r, c)| (r + c) % 2);
        ends.map(|(r, c)| numbers[(r + c) % 2][(r * columns + c) / 2])
    };
    pairs.map(edge).collect()
}

fn all_matchings(order: usize, edges: &[[usize; 2]]) -> Vec<Vec<usize>> {
    (0..order).fold(vec![Vec::new()], |partial, row| {
        let extended = partial.iter().flat_map(|taken: &Vec<usize>| {
            let fits = move |&e: &usize| {
                edges[e][0] == row && taken.iter().all(|&t| edges[t][1] != edges[e][1])
            };
            (0..edges.len()).filter(fits).map(move |edge| [&taken[..], &[edge]].concat())
        });
        extended.collect()
    })
}

#[test]
fn counts_and_uses_match_brute_force() {
    let (mut rng, meter, mut tested) = (Rng::new(2), Meter::unlimited(), 0);
    for trial in 0..240 {
        let (rows, columns) = (rng.between(1, 5), 2 * rng.between(1, 2));
        let (order, edges) = (rows * columns / 2, damaged_grid(rows, columns, 85, &mut rng));
        let matchings = all_matchings(order, &edges);
        let graph = Kasteleyn::new(order, &edges, &meter).unwrap();
        assert_eq!(graph.is_some(), !matchings.is_empty());
        let Some(graph) = graph else { continue };
        // Small signed weights make pivots vanish, and large ones take several primes.
        let weights: Vec<IBig> = edges
            .iter()
            .map(|_| match trial % 3 {
                0 => IBig::from(rng.between(1, 3)),
                1 => IBig::from(rng.below(2) as i8 * 2 - 1),
                _ => IBig::from(rng.bits()) + 1u8,
            })
            .collect();
        let mut graph = graph.with_weights(&weights, &meter).unwrap();
        if trial % 6 == 0 {
            graph.primes = Primes::below(1 << 8); // So that some primes are unlucky.
        }
        let weigh =
            |matching: &Vec<usize>| matching.iter().map(|&edge| &weights[edge]).product::<IBig>();
        assert_eq!(graph.count(&meter).unwrap(), matchings.iter().map(weigh).sum::<IBig>());
        if trial % 3 != 1 {
            for (edge, uses) in graph.uses(&meter).unwrap().into_iter().enumerate() {
                let through = matchings.iter().filter(|matching| matching.contains(&edge));
                assert_eq!(IBig::from(uses), through.map(weigh).sum::<IBig>());
            }
        }
        tested += 1;
    }
    assert!(tested > 100);
}

#[test]
fn samples_go_in_proportion_to_weight() {
    let (mut rng, meter) = (Rng::new(3), Meter::unlimited());
    let edges = damaged_grid(4, 4, 100, &mut rng);
    let weight = |edge: usize| if edge.is_multiple_of(7) { 2 } else { 1 };
    let weigh =
        |matching: &Vec<usize>| matching.iter().map(|&edge| weight(edge)).product::<usize>();
    let total = all_matchings(8, &edges).iter().map(weigh).sum::<usize>();
    let weights: Vec<_> = (0..edges.len()).map(|edge| IBig::from(weight(edge))).collect();
    let graph = Kasteleyn::new(8, &edges, &meter).unwrap().unwrap();
    let mut graph = graph.with_weights(&weights, &meter).unwrap();
    // Primes that divide some counts, as they must not bend the odds.
    graph.primes = Primes::below(1 << 6);
    // A matching of weight w is split into w outcomes, which are then equally likely.
    let samples = (0..30 * total).map(|_| {
        let mut matching = graph.sample(&mut rng, &meter).unwrap();
        matching.sort_unstable();
        (rng.below(weigh(&matching)), matching)
    });
    assert_uniform(samples, total);
}
