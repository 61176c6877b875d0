//! What `solve` found out about one case, in words, as JSON and as a picture.

use gridwit::unstable::asking::{Solution, repair_so_far};
use gridwit::unstable::pictures::Picture;
use gridwit::unstable::report::{LineWriter, Record};
use gridwit::{Answer, Case, Maze, Reason, Repair, Stop};

use crate::exit::Failure;
use crate::options::only_for;
use crate::session::Job;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Solution,
    Longest,
    Shortest,
    Repair,
}

impl Goal {
    pub fn check_puzzle(self, case: &Case) -> Result<(), Failure> {
        match (self, case) {
            (Goal::Solution, _)
            | (Goal::Longest | Goal::Shortest, Case::Maze(_))
            | (Goal::Repair, Case::Jigsaw(_)) => Ok(()),
            (Goal::Longest, _) => Err(only_for("--longest", "mazes", case)),
            (Goal::Shortest, _) => Err(only_for("--shortest", "mazes", case)),
            (Goal::Repair, _) => Err(only_for("--repair", "jigsaws", case)),
        }
    }
}

pub enum Finding {
    Solved(Solution<'static>),
    /// The longest or shortest path, or the best so far.
    Extreme {
        goal: Goal,
        path: Solution<'static>,
        steps: usize,
        bound: usize,
        proved: bool,
    },
    Refuted(Reason),
    Repaired(Reason, Repair),
    Unknown(Stop),
}

impl Finding {
    /// Reports any limit that it meets on the way.
    pub fn seek(goal: Goal, job: &Job<'_>) -> Result<Finding, Failure> {
        goal.check_puzzle(job.case)?;
        let finding = match (goal, job.case) {
            (Goal::Longest | Goal::Shortest, Case::Maze(maze)) => {
                let search = if goal == Goal::Longest { Maze::longest } else { Maze::shortest };
                match search(maze, job.budget) {
                    Ok(Answer::Yes(best)) => {
                        job.report_early_end(best.stop())?;
                        Finding::Extreme {
                            goal,
                            path: Solution::Cells(best.path().to_vec().into()),
                            steps: best.steps(),
                            bound: best.bound(),
                            proved: best.is_proved(),
                        }
                    }
                    other => Finding::without_solution(other),
                }
            }
            _ => match job.puzzle.any_solve(job.budget) {
                Ok(Answer::Yes(solution)) => Finding::Solved(solution),
                other => Finding::without_solution(other),
            },
        };
        match (finding, job.case) {
            (Finding::Unknown(stop), _) => job.report_stop(&stop).map(|()| Finding::Unknown(stop)),
            (Finding::Refuted(reason), Case::Jigsaw(jigsaw)) if goal == Goal::Repair => {
                let (finding, stop) = match repair_so_far(jigsaw, job.budget) {
                    Ok((repair, stop)) => (Finding::Repaired(reason, repair), stop),
                    Err(stop) => (Finding::Refuted(reason), Some(stop)),
                };
                job.report_early_end(stop.as_ref()).map(|()| finding)
            }
            (finding, _) => Ok(finding),
        }
    }

    fn without_solution<S>(outcome: Result<Answer<S>, Stop>) -> Finding {
        outcome.map_or_else(Finding::Unknown, |answer| {
            Finding::Refuted(answer.reason().expect("a NO has its reason").clone())
        })
    }

    /// `YES`, `NO: reason` or `UNKNOWN`, and perhaps further lines.
    pub fn words(&self, case: &Case) -> String {
        match self {
            Finding::Solved(solution) => {
                let (lines, mut words) = (LineWriter::new(case), b"YES\n".to_vec());
                if lines.has_names() {
                    lines.write(&mut words, solution);
                }
                String::from_utf8_lossy(words.trim_ascii_end()).into_owned()
            }
            &Finding::Extreme { goal, steps, bound, proved, .. } => {
                let length = format!("{steps} step{}", if steps == 1 { "" } else { "s" });
                match goal {
                    Goal::Shortest if !proved => format!(
                        "YES\nThe shortest path found has {length}; none has fewer than {bound}."
                    ),
                    _ if !proved => format!(
                        "YES\nThe longest path found has {length}; none has more than {bound}."
                    ),
                    Goal::Longest => format!("YES\nThe longest path has {length}."),
                    _ => format!("YES\nThe shortest path has {length}."),
                }
            }
            Finding::Refuted(reason) => format!("NO: {reason}"),
            Finding::Repaired(reason, repair) => format!("NO: {reason}\n{}", describe(repair)),
            Finding::Unknown(_) => "UNKNOWN".to_owned(),
        }
    }

    pub fn picture<'a>(&'a self, case: &'a Case) -> Option<Picture<'a>> {
        match self {
            Finding::Solved(solution) | Finding::Extreme { path: solution, .. } => {
                Some(Picture::solved(case, solution))
            }
            Finding::Refuted(reason) => Some(Picture::refuted(case, reason)),
            Finding::Repaired(_, repair) => Some(Picture::repaired(case, repair)),
            Finding::Unknown(_) => None,
        }
    }

    pub fn record(&self, job: &Job<'_>) -> Record<'_> {
        match self {
            Finding::Solved(solution) => Record::solved(solution),
            &Finding::Extreme { ref path, steps, bound, proved, .. } => Record {
                steps: Some(steps),
                bound: Some(bound),
                proved: Some(proved),
                ..Record::solved(path)
            },
            Finding::Refuted(reason) => Record::answer(Some(false)).because(reason),
            Finding::Repaired(reason, repair) => {
                Record::repaired(repair, job.puzzle.size().1).because(reason)
            }
            Finding::Unknown(stop) => Record::answer(None).because(stop.reason()),
        }
    }
}

fn describe(repair: &Repair) -> String {
    let swaps: Vec<String> = repair
        .replacements()
        .map(|(piece, with)| format!("piece {} by {with}", piece + 1))
        .collect();
    let amount = format!("{} piece{}", swaps.len(), if swaps.len() == 1 { "" } else { "s" });
    let proof = match repair.is_least() {
        true => "proved least".to_owned(),
        false => format!("not proved least; at least {} must go", repair.lower_bound()),
    };
    format!("Replace {amount} ({proof}): {}.", swaps.join(", "))
}
