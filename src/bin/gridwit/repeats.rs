//! Keeps an explanation short where a case has many parts that are treated alike.

use std::collections::BTreeMap;

/// So many lines of one form are shown as they come.
const MOST_SHOWN: usize = 4;

/// The lines of one explanation, by their form: what is left without numbers and brackets.
#[derive(Default)]
pub struct Repeats(BTreeMap<String, Form>);

struct Form {
    /// How many other forms appeared before it.
    rank: usize,
    lines: usize,
    last: String,
}

impl Repeats {
    /// Whether to show `line` now. If not, it is counted for the [summary](Repeats::summary).
    pub fn admits(&mut self, line: &str) -> bool {
        let new = Form { rank: self.0.len(), lines: 0, last: String::new() };
        let form = self.0.entry(form_of(line)).or_insert(new);
        form.lines += 1;
        line.clone_into(&mut form.last);
        form.lines <= MOST_SHOWN
    }

    /// One line for each form of which some lines were held back.
    pub fn summary(&self) -> Vec<String> {
        let mut forms: Vec<_> = self.0.values().filter(|form| form.lines > MOST_SHOWN).collect();
        forms.sort_by_key(|form| form.rank);
        let sum_up = |Form { lines, last, .. }: &Form| match lines - MOST_SHOWN {
            1 => last.clone(),
            more => format!("{more} more lines like this, the last: {last}"),
        };
        forms.into_iter().map(sum_up).collect()
    }
}

fn form_of(line: &str) -> String {
    let mut depth = 0_usize;
    let is_kept = |&character: &char| {
        match character {
            '(' | '{' | '[' => depth += 1,
            ')' | '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && character.is_alphabetic()
    };
    line.chars().filter(is_kept).collect()
}
