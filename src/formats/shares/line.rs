//! One share as a line of JSON.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Portion, Question, Share};
use crate::formats::text::json_error;
use crate::puzzles::any::puzzle_of;
use crate::{Budget, Case, PuzzleKind, ReadError, Stop};

const FORMAT: &str = "gridwit-share";
const VERSION: u64 = 1;
/// For a board with weights: a sum may be negative, and a size has a term if it has a placement.
const WEIGHTED_VERSION: u64 = 2;

/// Where a case stood in the input of `count`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    /// From 1 in its file.
    pub case: u64,
    /// Not compared when merging, since machines may name one file differently.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// From 1 over all files.
    pub position: u64,
}

/// A share with all that is needed to merge it, and to refuse it. It prints as its line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShareLine {
    format: String,
    version: u64,
    #[serde(flatten)]
    pub(super) origin: Origin,
    pub(super) puzzle: String,
    pub(super) question: Question,
    /// From 1.
    pub(super) part: u64,
    pub(super) parts: u64,
    split: bool,
    pub(super) input: String,
    pub(super) plan: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    modulus: Option<String>,
    divisor: String,
    terms: BTreeMap<u32, String>,
    checksum: String,
}

impl ShareLine {
    /// Computes share `part` (from 1) of `parts`.
    pub fn compute(
        case: &Case,
        origin: Origin,
        question: Question,
        (part, parts): (u64, u64),
        budget: &Budget,
    ) -> Result<ShareLine, Stop> {
        let Portion { share, split } = puzzle_of(case).share_of(question, (part, parts), budget)?;
        let input = ShareLine::fingerprint(case);
        let (modulus, divisor) =
            (share.modulus.map(|modulus| modulus.to_string()), share.divisor.to_string());
        let plan = hash(&[
            &input,
            &question.name(),
            &parts,
            &share.plan,
            &modulus.as_deref().unwrap_or(""),
            &divisor,
        ]);
        let mut line = ShareLine {
            format: FORMAT.to_owned(),
            version: if case.has_weights() { WEIGHTED_VERSION } else { VERSION },
            origin,
            puzzle: case.kind().name().to_owned(),
            question,
            part,
            parts,
            split,
            input,
            plan,
            modulus,
            divisor,
            terms: share
                .terms
                .iter()
                .map(|(size, term)| (*size as u32, term.to_string()))
                .collect(),
            checksum: String::new(),
        };
        line.checksum = line.expected_checksum();
        Ok(line)
    }

    /// The hash of a puzzle and its variant that its shares carry.
    pub fn fingerprint(case: &Case) -> String {
        let mut variant = puzzle_of(case).variant().unwrap_or("").to_owned();
        if let Case::Rooks(rooks) = case
            && let Some(rule) = rooks.gift_rule()
        {
            // The board's text has no names, and those say who is who.
            variant += rule.name();
            variant.extend(rooks.own_columns(rule).iter().flatten().map(|own| format!(" {own}")));
        }
        if let Case::Rooks(rooks) = case {
            variant.extend(rooks.weights().map(|(_, weight)| format!(" {weight}")));
        }
        hash(&[&case.kind(), &variant, case])
    }

    /// False if the first share holds the whole count.
    pub fn is_split(&self) -> bool {
        self.split
    }

    pub(super) fn is_weighted(&self) -> bool {
        self.version == WEIGHTED_VERSION
    }

    /// Reads the `line`th line of some file.
    pub(super) fn parse(
        text: &[u8],
        line: u64,
    ) -> Result<(ShareLine, PuzzleKind, Share), ReadError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Head {
            format: Option<String>,
            version: Option<u64>,
            answer: Option<String>,
        }
        let refuse = |message: &str| ReadError::new(line, 0, text, message.to_owned());
        let unreadable = |fault: serde_json::Error| match fault.is_eof() {
            true => refuse("the share is cut short; run its part again"),
            false => json_error(line, text, &fault, "a share, as `count --part` prints it"),
        };
        let head: Head = serde_json::from_slice(text).map_err(unreadable)?;
        match (head.format.as_deref(), head.version, head.answer.as_deref()) {
            (Some(FORMAT), Some(VERSION | WEIGHTED_VERSION), _) => {}
            (Some(FORMAT), ..) => {
                return Err(refuse(
                    "the share's version is unknown; merge it with a newer gridwit",
                ));
            }
            (.., Some("unknown")) => {
                return Err(refuse("a limit stopped this share; run its part again"));
            }
            _ => return Err(refuse("this is no share; expected what `count --part` prints")),
        }
        let share: ShareLine = serde_json::from_slice(text).map_err(unreadable)?;
        let is_whole =
            share.checksum == share.expected_checksum() && (1..=share.parts).contains(&share.part);
        let contents =
            is_whole.then(|| PuzzleKind::from_name(&share.puzzle).zip(share.numbers())).flatten();
        let (kind, numbers) = contents.ok_or_else(|| {
            refuse("the share is damaged and fails its checksum; run its part again")
        })?;
        Ok((share, kind, numbers))
    }

    fn numbers(&self) -> Option<Share> {
        let terms =
            self.terms.iter().map(|(&size, term)| Some((size as usize, term.parse().ok()?)));
        Some(Share {
            plan: self.plan.clone(),
            modulus: self.modulus.as_deref().map(str::parse).transpose().ok()?,
            divisor: self.divisor.parse().ok()?,
            terms: terms.collect::<Option<_>>()?,
        })
    }

    /// A single changed digit would otherwise merge into a wrong count.
    fn expected_checksum(&self) -> String {
        let ShareLine { puzzle, part, parts, input, plan, divisor, .. } = self;
        let mut terms: String =
            self.terms.iter().map(|(size, term)| format!("{size}:{term} ")).collect();
        terms.extend(self.is_weighted().then_some("weighted"));
        let modulus = self.modulus.as_deref().unwrap_or("");
        hash(&[puzzle, &self.question.name(), part, parts, input, plan, &modulus, divisor, &terms])
    }
}

impl fmt::Display for ShareLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// The first 128 bits of the SHA-256 of the fields, each followed by a zero byte, in hexadecimal.
fn hash(fields: &[&dyn fmt::Display]) -> String {
    let mut hasher = Sha256::new();
    fields.iter().for_each(|field| hasher.update(format!("{field}\0")));
    hasher.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}
