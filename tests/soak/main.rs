//! A long seeded run that sets the methods against each other where brute force no longer reaches.
//!
//! `SOAK_SEEDS=0..1000000 cargo test --release --test soak -- --ignored --nocapture`

mod cases;

use std::collections::BTreeMap;
use std::time::Duration;

use gridwit::unstable::asking::{Question, Solution, Tally, Verb, puzzle_of};
use gridwit::unstable::control::with_method;
use gridwit::{Budget, Case, Cell, Count, Stop, StopKind, TotalWeight, Weight};

use cases::Dice;

/// A method that is forced on a case that does not suit it soon gives no opinion instead.
const PATIENCE: Duration = Duration::from_millis(25);
const OPINIONS_A_CASE: usize = 3;
const LONGEST_LIST: u64 = 200;
const SAMPLES: u32 = 300;
/// By Hoeffding's bound, a cell's share of the samples is further than this from its odds with a
/// chance below 1e-13.
const MOST_DEVIATION: f64 = 0.23;

/// Odds from real weights may differ by this much.
const ROUNDING: f64 = 1e-9;

/// What one run found out about a case.
#[derive(Debug, Default)]
struct Opinion {
    solvable: Option<bool>,
    count: Option<Count>,
    total: Option<Count>,
    all: Option<Tally>,
    /// By size, or under `None` for all sizes together.
    weights: BTreeMap<Option<usize>, TotalWeight>,
    /// For each cell that some solution uses, their share, and their number or exact weight.
    uses: Option<BTreeMap<Cell, (Option<Count>, f64)>>,
    /// For each cell that some sample uses, their number.
    sampled: Option<BTreeMap<Cell, u32>>,
}

impl Opinion {
    fn counted(count: Count) -> Opinion {
        Opinion { solvable: Some(!count.is_zero()), count: Some(count), ..Opinion::default() }
    }

    /// `None` if the two speak of different things.
    fn agrees_with(&self, other: &Opinion) -> Option<bool> {
        fn same<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> Option<bool> {
            Some(a.as_ref()? == b.as_ref()?)
        }
        let counts = [same(&self.count, &other.count), same(&self.total, &other.total)];
        let others = [same(&self.solvable, &other.solvable), same(&self.all, &other.all)];
        let weights =
            self.weights.iter().map(|(size, own)| Some(overlap(own, other.weights.get(size)?)));
        let odds = [self.has_same_odds(other), self.fits(other), other.fits(self)];
        counts.into_iter().chain(others).chain(weights).chain(odds).flatten().reduce(|a, b| a && b)
    }

    fn has_same_odds(&self, other: &Opinion) -> Option<bool> {
        let (own, others) = (self.uses.as_ref()?, other.uses.as_ref()?);
        let mut pairs = own.values().zip(others.values());
        Some(
            own.keys().eq(others.keys())
                && pairs.all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() <= ROUNDING),
        )
    }

    /// Whether these samples fit the other's odds.
    fn fits(&self, other: &Opinion) -> Option<bool> {
        let (sampled, uses) = (self.sampled.as_ref()?, other.uses.as_ref()?);
        let is_near = |(cell, (_, odds)): (&Cell, &(_, f64))| {
            let share = f64::from(sampled.get(cell).copied().unwrap_or(0)) / f64::from(SAMPLES);
            (share - odds).abs() <= MOST_DEVIATION
        };
        Some(sampled.keys().all(|cell| uses.contains_key(cell)) && uses.iter().all(is_near))
    }

    /// The same opinion about the transposed case.
    fn transposed(self) -> Opinion {
        fn turn<T>(cells: BTreeMap<Cell, T>) -> BTreeMap<Cell, T> {
            cells
                .into_iter()
                .map(|(cell, value)| (Cell::new(cell.column, cell.row), value))
                .collect()
        }
        Opinion { uses: self.uses.map(turn), sampled: self.sampled.map(turn), ..self }
    }
}

/// Whether one number lies within the errors of both.
fn overlap(a: &TotalWeight, b: &TotalWeight) -> bool {
    let distance = match (a.value(), b.value()) {
        (Weight::Real(x), Weight::Real(y)) => (x - y).abs(),
        (Weight::Complex(x, y), Weight::Complex(u, v)) => (x - u).hypot(y - v),
        (x, y) => return x == y,
    };
    distance <= (a.error() + b.error()) * (1.0 + 1e-15)
}

fn is_positive(weight: &Weight) -> bool {
    !matches!(weight, Weight::Complex(..)) && !weight.to_string().starts_with('-')
}

/// What a run asks. Where a puzzle has no sizes, every question is the plain count.
#[derive(Clone, Copy, Debug)]
enum Task {
    Count(Question),
    Solve,
    List,
    Odds,
    Sample,
}

impl Task {
    /// The plain count is here twice, so that it is drawn more often.
    const ON_COUNTS: [Task; 6] = [
        Task::Count(Question::All),
        Task::Count(Question::Count),
        Task::Count(Question::Total),
        Task::Count(Question::Count),
        Task::Solve,
        Task::List,
    ];
    const ON_ODDS: [Task; 6] = [
        Task::Odds,
        Task::Odds,
        Task::Odds,
        Task::Sample,
        Task::Sample,
        Task::Count(Question::Count),
    ];

    fn verb(self) -> Verb {
        match self {
            Task::Count(_) => Verb::Count,
            Task::Solve => Verb::Solve,
            Task::List => Verb::List,
            Task::Odds => Verb::Odds,
            Task::Sample => Verb::Sample,
        }
    }
}

fn ask(case: &Case, task: Task, seed: u64, budget: &Budget) -> Result<Opinion, Stop> {
    let puzzle = puzzle_of(case);
    let size = match case {
        Case::Maze(maze) => Some(maze.steps()),
        Case::Rooks(rooks) if rooks.gift_rule().is_none() => Some(rooks.k()),
        _ => None,
    };
    let question = match task {
        Task::Count(question) => size.map_or(Question::Count, |_| question),
        Task::Solve => {
            let solvable = Some(puzzle.any_solve(budget)?.solution().is_some());
            return Ok(Opinion { solvable, ..Opinion::default() });
        }
        Task::Odds => {
            let odds = puzzle.any_odds(budget)?;
            let uses = odds.iter().map(|at| (at.cell(), (at.count().cloned(), at.share())));
            let counted = match (case, odds.count()) {
                (Case::Rooks(rooks), _) if rooks.has_weights() => Opinion::default(),
                (_, count) => Opinion::counted(count.unwrap().clone()),
            };
            return Ok(Opinion { uses: Some(uses.collect()), ..counted });
        }
        Task::Sample => {
            let (mut samples, mut sampled) = (puzzle.stream(Some(seed), budget), BTreeMap::new());
            for _ in 0..SAMPLES {
                let Some(Solution::Cells(cells)) = samples.advance()? else {
                    return Ok(Opinion::counted(0u64.into()));
                };
                cells.iter().for_each(|&cell| *sampled.entry(cell).or_default() += 1);
            }
            return Ok(Opinion {
                solvable: Some(true),
                sampled: Some(sampled),
                ..Opinion::default()
            });
        }
        Task::List => {
            let mut solutions = puzzle.stream(None, budget);
            for listed in 0..LONGEST_LIST {
                if solutions.advance()?.is_none() {
                    return Ok(Opinion::counted(listed.into()));
                }
            }
            return Ok(Opinion { solvable: Some(true), ..Opinion::default() });
        }
    };
    Ok(match puzzle.tally(question, budget)? {
        Tally::One(count) if question == Question::Count => Opinion::counted(count),
        Tally::One(total) => Opinion { total: Some(total), ..Opinion::default() },
        Tally::BySize(counts) => Opinion {
            total: Some(counts.total()),
            all: Some(Tally::BySize(counts.clone())),
            ..Opinion::counted(counts.get(size.unwrap()))
        },
        Tally::Weight { total, .. } if question == Question::Total => {
            Opinion { weights: [(None, total)].into(), ..Opinion::default() }
        }
        Tally::Weight { total, is_solvable } => Opinion {
            solvable: Some(is_solvable),
            weights: [(size, total)].into(),
            ..Opinion::default()
        },
        Tally::WeightsBySize(totals) => Opinion {
            solvable: Some(totals.iter().any(|total| Some(total.0) == size)),
            weights: totals.into_iter().map(|(size, total)| (Some(size), total)).collect(),
            ..Opinion::default()
        },
    })
}

/// How many pairs of opinions on the case of this seed could be compared. `heard` counts the
/// comparisons under each forced method.
fn soak(seed: u64, budget: &Budget, heard: &mut BTreeMap<String, usize>) -> (String, usize) {
    let mut dice = Dice::new(seed);
    let (family, case, transposed) = cases::draw(&mut dice);
    let mut opinions: Vec<(&str, Opinion)> = Vec::new();
    let mut compared = 0;
    let has_odds = match &case {
        Case::Rooks(rooks) => rooks.weights().all(|(_, weight)| is_positive(weight)),
        other => matches!(other, Case::Maze(_)),
    };
    let tasks = if has_odds && dice.below(3) == 0 { Task::ON_ODDS } else { Task::ON_COUNTS };
    for round in 0..OPINIONS_A_CASE {
        // The planner's own choice goes first, on one of the first two tasks, which the others can
        // be compared with.
        let task = tasks[dice.below(if round == 0 { 2 } else { tasks.len() })];
        let methods = puzzle_of(&case).methods(task.verb());
        let (method, budget) = if round == 0 || methods.is_empty() {
            ("the planner", budget.clone())
        } else {
            let method = methods[dice.below(methods.len())];
            (method, with_method(budget.clone(), method))
        };
        let opinion = match ask(if round == 1 { &transposed } else { &case }, task, seed, &budget) {
            Ok(opinion) if round == 1 => opinion.transposed(),
            Ok(opinion) => opinion,
            Err(stop) if matches!(stop.kind(), StopKind::Bug | StopKind::Unsupported) => {
                panic!("seed {seed}, {task:?} by {method}: {stop}\n{case}")
            }
            Err(_) if round == 0 => break,
            Err(_) => continue,
        };
        let before = compared;
        for (rival, earlier) in &opinions {
            let agreed = opinion.agrees_with(earlier);
            assert_ne!(
                agreed,
                Some(false),
                "seed {seed}: {rival} {earlier:?}, {method} {opinion:?}\n{case}"
            );
            compared += usize::from(agreed.is_some());
        }
        if compared > before && round > 0 {
            *heard.entry(format!("{} {:?} {method}", case.kind(), task.verb())).or_default() += 1;
        }
        opinions.push((method, opinion));
    }
    (family.to_owned(), compared)
}

#[test]
#[ignore = "takes as long as it is given"]
fn methods_agree() {
    let seeds = std::env::var("SOAK_SEEDS").unwrap_or_else(|_| "0..10000".to_owned());
    let (first, end) = seeds.split_once("..").expect("SOAK_SEEDS is FIRST..END");
    let budget = Budget::new().threads(1).time_limit(PATIENCE).memory_limit(256 << 20);
    let mut tallies = BTreeMap::<String, (usize, usize, Duration)>::new();
    let mut heard = BTreeMap::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let started = std::time::Instant::now();
        let (family, compared) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            soak(seed, &budget, &mut heard)
        }))
        .unwrap_or_else(|_| panic!("failed at seed {seed}"));
        let (cases, with_comparison, time) = tallies.entry(family).or_default();
        *cases += 1;
        *with_comparison += usize::from(compared > 0);
        *time += started.elapsed();
    }
    for (family, (cases, with_comparison, time)) in &tallies {
        println!("{family}: {cases} cases, {with_comparison} with a comparison, {time:.1?}");
    }
    println!("comparisons by forced method: {heard:?}");
    assert!(tallies.values().any(|tally| tally.1 > 0));
}
