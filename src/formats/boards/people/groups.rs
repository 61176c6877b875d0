//! Who is in which group, and the slips that would lose a group's rule in silence.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::rows::{Person, is_nothing};
use crate::ReadError;
use crate::base::reason::quoted;
use crate::formats::boards::input::Input;
use crate::formats::text;

struct Group<'a> {
    /// The byte of the input at which it first stands, and its name there.
    offset: usize,
    name: &'a str,
    members: Vec<usize>,
}

/// The members of each group. `numbers` finds a person by the key of their name.
pub(super) fn members(
    input: &Input<'_>,
    people: &[Person],
    numbers: &FxHashMap<String, usize>,
) -> Result<Vec<Vec<usize>>, ReadError> {
    let mut groups = BTreeMap::<String, Group>::new();
    for (number, person) in people.iter().enumerate() {
        for &(offset, ref cell) in &person.groups {
            for name in cell.split(';').map(str::trim).filter(|name| !name.is_empty()) {
                if is_nothing(name) {
                    input.warn(offset, &format!("read {} as no group", quoted(name)));
                    continue;
                }
                let new = Group { offset, name, members: Vec::new() };
                let members = &mut groups.entry(text::key(name)).or_insert(new).members;
                members.extend((members.last() != Some(&number)).then_some(number));
            }
        }
    }
    check_commas(input, &groups)?;
    check_people_as_groups(input, &groups, numbers)?;
    warn_of_like_names(input, &groups);
    Ok(groups.into_values().map(|group| group.members).collect())
}

/// Refuses `A, B` beside another group's `A`.
fn check_commas(input: &Input<'_>, groups: &BTreeMap<String, Group<'_>>) -> Result<(), ReadError> {
    let mut owners = FxHashMap::<&str, &Group>::default();
    for (key, group) in groups {
        for part in key.split(',').map(str::trim) {
            let other = *owners.entry(part).or_insert(group);
            if other.name != group.name {
                let Group { offset, name, .. } = if key.contains(',') { group } else { other };
                let mend = "separate groups by `;`, and name a group without a comma";
                let message = format!("{} could be one group or several; {mend}", quoted(name));
                return Err(input.error(*offset, message));
            }
        }
    }
    Ok(())
}

/// Refuses a group of one that bears another person's name: a partner, or a stray exclusion.
fn check_people_as_groups(
    input: &Input<'_>,
    groups: &BTreeMap<String, Group<'_>>,
    numbers: &FxHashMap<String, usize>,
) -> Result<(), ReadError> {
    for (key, Group { offset, name, members }) in groups {
        if let (&[member], Some(&person)) = (&members[..], numbers.get(key))
            && member != person
            && key.chars().filter(|character| character.is_alphabetic()).count() > 1
        {
            let mend = "give all members of a group the same group, list people under `excluded`, and put quotes around a cell that holds the separator";
            let message = format!("{} is a person, but stands as a group; {mend}", quoted(name));
            return Err(input.error(*offset, message));
        }
    }
    Ok(())
}

/// Warns of two groups whose names differ only in punctuation, or in a slip by one member.
fn warn_of_like_names(input: &Input<'_>, groups: &BTreeMap<String, Group<'_>>) {
    /// Every pair is compared.
    const MOST_GROUPS: usize = 300;
    /// In a shorter word, as in the `A` of `Team A`, one letter is a difference that is meant.
    const LENGTHS: std::ops::Range<usize> = 5..40;
    let words = |key: &'_ str| -> Vec<String> {
        let words = key.split(|character: char| !character.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let is_word = |word: &str| LENGTHS.contains(&word.len()) && !word.contains(char::is_numeric);
    let is_slip = |(one, other): (&String, &String)| {
        one == other || is_word(one) && is_word(other) && strsim::osa_distance(one, other) == 1
    };
    let mut groups: Vec<_> =
        groups.iter().take(MOST_GROUPS).map(|(key, group)| (words(key), group)).collect();
    groups.sort_by_key(|(_, group)| group.offset);
    for (index, (words, group)) in groups.iter().enumerate() {
        let alike = groups[..index].iter().find(|(other_words, other)| {
            let has_lone_member = group.members.len() == 1 || other.members.len() == 1;
            let are_near =
                words.len() == other_words.len() && words.iter().zip(other_words).all(is_slip);
            !words.is_empty()
                && (words.concat() == other_words.concat() || has_lone_member && are_near)
        });
        if let Some((_, other)) = alike {
            let (one, other) = (quoted(other.name), quoted(group.name));
            input
                .warn(group.offset, &format!("{one} and {other} are read as two different groups"));
        }
    }
}
