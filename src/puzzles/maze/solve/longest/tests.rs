//! Each method alone, as in a portfolio the first to finish would hide the faults of the others.

use super::clusters::ClusterSearch;
use super::cover::{CoverSolver, LinkRule};
use super::dive::Dive;
use super::incumbent::Incumbent;
use super::part_search::{LengthTarget, LongestPathSearch};
use super::skeleton::Skeleton;
use crate::base::budget::Meter;
use crate::base::random::Rng;
use crate::puzzles::maze::reduce::part::MazePart;
use crate::puzzles::maze::reduce::trim;
use crate::puzzles::maze::solve::flips::FlipRoute;
use crate::puzzles::maze::solve::reroute::Rerouter;
use crate::puzzles::maze::sweep::{Graph, Link};
use crate::puzzles::maze::tests::{scattered, small};
use crate::{Maze, testing};

/// The parts with a choice, each with a shortest path.
fn blocks(maze: &Maze) -> Vec<(MazePart, Vec<u32>)> {
    let meter = Meter::unlimited();
    let parts = trim::split(&maze.floor, maze.start, maze.door, &meter).unwrap().parts;
    let with_path = |part: MazePart| (part.shortest_path(&meter).unwrap(), part);
    let blocks = parts.into_iter().filter(|part| !part.is_corridor());
    blocks.map(with_path).map(|(path, part)| (part, path)).collect()
}

fn longest_by_brute_force(part: &MazePart, path: &mut Vec<u32>) -> usize {
    let last = path[path.len() - 1];
    if last == part.exit {
        return path.len() - 1;
    }
    let mut longest = 0;
    for next in part.neighbours_of(last) {
        if !path.contains(&next) {
            path.push(next);
            longest = longest.max(longest_by_brute_force(part, path));
            path.pop();
        }
    }
    longest
}

/// The steps of `path`, after checking that it is one.
fn checked_steps(part: &MazePart, path: &[u32]) -> usize {
    assert_eq!([path[0], path[path.len() - 1]], [part.entry, part.exit]);
    assert!(path.windows(2).all(|pair| part.neighbours_of(pair[0]).any(|next| next == pair[1])));
    assert_eq!(path.iter().collect::<std::collections::BTreeSet<_>>().len(), path.len());
    path.len() - 1
}

/// The longest path of a part by clusters, by branching and by the pruned sweep.
fn longest_by_each_proof(part: &MazePart, path: &[u32], rng: &mut Rng) -> [usize; 3] {
    let meter = Meter::unlimited();
    let ticker = &mut meter.ticker();
    let mut route = FlipRoute::new(part, path, &meter).unwrap();
    [0, 1, 2].map(|method| {
        let mut search = LongestPathSearch::new(part, path, &meter).unwrap();
        let mut target = LengthTarget { enough: usize::MAX, least_useful: 0, work: 1 << 20 };
        while search.steps() < search.bound() {
            match method {
                0 => search.solve_clusters(target, rng, ticker),
                1 => search.branch(&mut route, target, rng, ticker),
                _ => search.sweep_whole(target, rng, ticker),
            }
            .unwrap();
            target.work *= 2;
        }
        assert_eq!(checked_steps(part, &search.path()), search.bound());
        search.bound()
    })
}

#[test]
fn each_proof_agrees_with_brute_force() {
    let mut rng = Rng::new(1);
    for _ in 0..400 {
        let maze = small(&mut rng);
        for (part, path) in blocks(&maze) {
            let longest = longest_by_brute_force(&part, &mut vec![part.entry]);
            assert_eq!(longest_by_each_proof(&part, &path, &mut rng), [longest; 3], "{maze}");
        }
    }
}

/// Here most covers have cycles that cannot be merged.
#[test]
fn each_proof_agrees_with_the_counts_by_length() {
    let mut rng = Rng::new(2);
    for _ in 0..40 {
        let walls = rng.between(25, 33);
        let maze = scattered(&mut rng, 12, 18, walls);
        let counts = maze.count_all(&testing::budget()).unwrap();
        let mut lengths = counts.iter().map(|(steps, _)| steps);
        let Some(shortest) = lengths.next() else { continue };
        let mut totals = [shortest; 3];
        for (part, path) in blocks(&maze) {
            let longest = longest_by_each_proof(&part, &path, &mut rng);
            (0..3).for_each(|method| totals[method] += longest[method] + 1 - path.len());
        }
        assert_eq!(totals, [lengths.next_back().unwrap_or(shortest); 3], "{maze}");
    }
}

#[test]
fn a_dive_passes_over_a_cycle_without_nodes() {
    let graph = Graph::new(2, vec![Link { ends: [0, 1], length: 9 }], 0, 1);
    let cycles = [(Vec::new(), 4)].into_iter();
    assert!(!Dive::new(&graph).advance(&graph, &[0], cycles, &mut Rng::new(0)));
}

/// The longest cover within the rules, by trying every set of links.
fn longest_cover(graph: &Graph, rules: &[LinkRule]) -> usize {
    let is_cover = |&set: &u32| {
        let has = |link: u32| set >> link & 1 == 1;
        let degree = |node| graph.ports(node).iter().filter(|port| has(port.link)).count();
        let broken = |link| if has(link) { LinkRule::Forbidden } else { LinkRule::Required };
        (0..).zip(rules).all(|(link, &rule)| rule != broken(link))
            && (0..graph.nodes() as u32)
                .all(|node| matches!(degree(node) + usize::from(graph.is_terminal(node)), 0 | 2))
    };
    let length = |set: u32| {
        (0..).zip(graph.links()).map(|(index, link)| (set >> index & 1) * link.length).sum::<u32>()
    };
    (0..1 << rules.len()).filter(is_cover).map(length).max().unwrap_or(0) as usize
}

#[test]
fn covers_under_changing_rules_agree_with_brute_force() {
    let (mut rng, meter) = (Rng::new(3), Meter::unlimited());
    for _ in 0..200 {
        for (part, path) in blocks(&small(&mut rng)) {
            let skeleton = Skeleton::of(&part, &meter).unwrap();
            let mut rules = vec![LinkRule::Open; skeleton.graph.links().len()];
            let mut solver = CoverSolver::new(&skeleton, &path, &meter).unwrap();
            for _ in 0..if rules.len() <= 13 { 8 } else { 0 } {
                rules.fill_with(|| match rng.below(8) {
                    0 => LinkRule::Required,
                    1 => LinkRule::Forbidden,
                    _ => LinkRule::Open,
                });
                let (longest, least) =
                    (longest_cover(&skeleton.graph, &rules), rng.between(1, part.len()));
                let bound = solver.bound(&rules, least, &mut meter.ticker()).unwrap();
                assert!(bound == longest || (longest..least).contains(&bound), "{part:?}");
            }
        }
    }
}

#[test]
fn rerouting_and_narrow_clusters_each_cover_much_of_a_dense_maze() {
    let (mut rng, meter) = (Rng::new(4), Meter::unlimited());
    let ticker = &mut meter.ticker();
    let (mut cells, mut rerouted, mut recombined) = (0, 0, 0);
    for (part, shortest) in (0..6)
        .flat_map(|_| blocks(&scattered(&mut Rng::new(rng.bits()), 50, 50, 33)))
        .collect::<Vec<_>>()
    {
        let (mut path, mut rerouter) = (shortest.clone(), Rerouter::new(&part, &meter).unwrap());
        for most in [shortest.len() + 9, part.len()] {
            rerouter.lengthen(&mut path, most, 2000 * part.len() as u64, &mut rng, ticker).unwrap();
            assert!((shortest.len() - 1..=most).contains(&checked_steps(&part, &path)));
        }
        let (skeleton, mut search) =
            (Skeleton::of(&part, &meter).unwrap(), ClusterSearch::new(false, &meter));
        let (graph, mut best) = (&skeleton.graph, shortest);
        for _ in 0..4 {
            let incumbent = Incumbent::new(graph, skeleton.nodes_on(&best));
            let links = search.improve(graph, (&incumbent, part.len()), 1 << 30, &mut rng, ticker);
            best = skeleton.path(links.unwrap().unwrap().into_iter());
            assert!(checked_steps(&part, &best) >= incumbent.length);
        }
        (cells, rerouted, recombined) =
            (cells + part.len(), rerouted + path.len(), recombined + best.len());
    }
    assert!(
        cells > 2000 && rerouted * 100 > cells * 60 && recombined * 100 > cells * 80,
        "{cells} {rerouted} {recombined}"
    );
}
