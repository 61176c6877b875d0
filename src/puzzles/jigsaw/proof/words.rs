//! Each proof as a sentence, with its evidence.

use super::fixed::is_crossing;
use super::types::{Band, Proof};
use crate::Reason;
use crate::base::reason::counted;
use crate::puzzles::jigsaw::model::Jigsaw;
use crate::puzzles::jigsaw::reduce::kind::{BOTTOM, Kind, LEFT, RIGHT, SIDE_NAMES, TOP, opposite};

/// Evidence names no more pieces than this.
const MOST_PIECES_NAMED: usize = 64;

impl Proof {
    pub(crate) fn reason(self, jigsaw: &Jigsaw) -> Reason {
        match self {
            Proof::Flats { side, found, needed } => flats(jigsaw, side, found, needed),
            Proof::Balance { side, juts, cavities } => {
                let message = imbalance(side, juts, cavities);
                let reason = with_side(Reason::new("balance", message), side);
                reason.with("juts", juts).with("cavities", cavities)
            }
            Proof::Places { flats, found, needed } => places(jigsaw, flats, found, needed),
            Proof::StripBalance { band, juts, cavities } => {
                let imbalance = imbalance(Some(band.forward), juts, cavities);
                let message = format!("of the pieces for {}, {imbalance}", band.name());
                band.reason("strip-balance", message).with("juts", juts).with("cavities", cavities)
            }
            Proof::StripSplit { band, joint } => strip_split(jigsaw, band, joint),
            Proof::RingBalance { juts, cavities } => {
                let message = format!(
                    "going clockwise round the border, {} a jut ahead but {} a cavity behind, and \
                     each jut needs a cavity",
                    pieces_have(juts),
                    pieces_have(cavities)
                );
                Reason::new("ring-balance", message).with("juts", juts).with("cavities", cavities)
            }
            Proof::RingSplit { clockwise, anticlockwise } => {
                let message = format!(
                    "along the border, {} a jut pointing clockwise and {} one pointing \
                     anticlockwise, and no piece with two juts or two cavities can join them",
                    pieces_have(clockwise),
                    pieces_have(anticlockwise)
                );
                let reason = Reason::new("ring-split", message);
                reason.with("clockwise", clockwise).with("anticlockwise", anticlockwise)
            }
            Proof::RingCorners => {
                let message = "however the four corner pieces are laid, the other border pieces \
                               cannot fill the sides between them";
                let corners = named(jigsaw, |kind| kind.flats().count_ones() == 2);
                Reason::new("ring-corners", message).with("pieces", corners)
            }
            Proof::Crossing { joints, runs, pieces } => crossing(jigsaw, joints, runs, pieces),
            Proof::Exhausted => Reason::exhausted(),
        }
    }
}

fn flats(jigsaw: &Jigsaw, side: Option<usize>, found: u64, needed: u64) -> Reason {
    let board = board(jigsaw);
    let reason = match side {
        Some(side) => {
            let (subject, name) = (pieces_have(found), SIDE_NAMES[side]);
            let message = format!("{subject} a flat {name} side, but {board} needs {needed}");
            Reason::new("flats", message).with("pieces", named(jigsaw, |kind| kind.is_flat(side)))
        }
        None => {
            let sides = counted(found as usize, "flat side");
            Reason::new("flats", format!("the pieces have {sides}, but {board} needs {needed}"))
        }
    };
    with_side(reason, side).with("found", found).with("needed", needed)
}

fn imbalance(side: Option<usize>, juts: u64, cavities: u64) -> String {
    let facts = match side {
        Some(side) => format!(
            "{} a jut on the {} but {} a cavity on the {}",
            pieces_have(juts),
            SIDE_NAMES[side],
            pieces_have(cavities),
            SIDE_NAMES[opposite(side)]
        ),
        None => {
            let noun = if cavities == 1 { "cavity" } else { "cavities" };
            format!("the pieces have {} but {cavities} {noun}", counted(juts as usize, "jut"))
        }
    };
    format!("{facts}, and juts and cavities must pair up")
}

fn places(jigsaw: &Jigsaw, flats: u8, found: u64, needed: u64) -> Reason {
    let names: Vec<_> =
        (0..4).filter(|side| flats >> side & 1 == 1).map(|side| SIDE_NAMES[side]).collect();
    let has_opposite_flats = flats & flats >> 2 != 0;
    let which = match (&names[..], jigsaw.turning) {
        ([], _) => "no flat side".to_owned(),
        ([_, _, _, _], _) => "four flat sides".to_owned(),
        ([_, _, _], true) => "just three flat sides".to_owned(),
        ([_, _], true) if has_opposite_flats => {
            "just two flat sides, which are opposite".to_owned()
        }
        ([_, _], true) => "just two flat sides, which meet at a corner".to_owned(),
        ([_], true) => "just one flat side".to_owned(),
        ([only], false) => format!("a flat side only on the {only}"),
        ([others @ .., last], false) => {
            format!("flat sides only on the {} and {last}", others.join(", "))
        }
        (_, true) => "these flat sides".to_owned(),
    };
    let message = format!("{} {which}, but {} needs {needed}", pieces_have(found), board(jigsaw));
    let class = |kind: Kind| if jigsaw.turning { kind.class() } else { kind };
    Reason::new("places", message)
        .with("sides", names.join(" ").as_str())
        .with("found", found)
        .with("needed", needed)
        .with("pieces", named(jigsaw, |kind| class(kind).flats() == flats))
}

fn strip_split(jigsaw: &Jigsaw, band: Band, joint: u8) -> Reason {
    let carries = |kind| band.carries(kind, joint);
    let found = jigsaw.pieces.iter().filter(|&&shape| carries(Kind::of(shape))).count() as u64;
    let (behind, ahead) = if joint == 1 { ("cavity", "jut") } else { ("jut", "cavity") };
    let (back, front) = (SIDE_NAMES[opposite(band.forward)], SIDE_NAMES[band.forward]);
    let message = format!(
        "of the pieces for {}, {} a {behind} on the {back} and a {ahead} on the {front}; no other \
         has a {ahead} on the {front}, so nothing fits before the first such piece",
        band.name(),
        pieces_have(found)
    );
    band.reason("strip-split", message).with("found", found).with("pieces", named(jigsaw, carries))
}

fn crossing(jigsaw: &Jigsaw, joints: [u8; 2], runs: [u64; 2], found: u64) -> Reason {
    let across = ["left", "right"][usize::from(joints[0])];
    let down = ["up", "down"][usize::from(joints[1])];
    let message = format!(
        "a run is an unbroken line of pieces joined by juts that all point one way; inside the \
         border the pieces make {} pointing {across} and {} pointing {down}; two runs cross at \
         most once, so at most {} can lie on one of each, but {found} must",
        counted(runs[0] as usize, "horizontal run"),
        counted(runs[1] as usize, "vertical run"),
        counted((runs[0] * runs[1]) as usize, "piece"),
    );
    Reason::new("crossing", message)
        .with("horizontal", across)
        .with("vertical", down)
        .with("horizontal_runs", runs[0])
        .with("vertical_runs", runs[1])
        .with("found", found)
        .with("pieces", named(jigsaw, |kind| is_crossing(kind, joints)))
}

impl Band {
    fn name(self) -> &'static str {
        let is_flat = |side: usize| self.flats >> side & 1 == 1;
        match (
            self.forward == RIGHT,
            is_flat(TOP) || is_flat(LEFT),
            is_flat(BOTTOM) || is_flat(RIGHT),
        ) {
            (true, true, true) => "the only row",
            (true, true, false) => "the top row",
            (true, false, true) => "the bottom row",
            (true, false, false) => "the inner rows",
            (false, true, true) => "the only column",
            (false, true, false) => "the left column",
            (false, false, true) => "the right column",
            (false, false, false) => "the inner columns",
        }
    }

    fn reason(self, kind: &'static str, message: String) -> Reason {
        let reason =
            Reason::new(kind, message).with("strip", self.name().trim_start_matches("the "));
        with_side(reason, Some(self.forward))
    }
}

fn with_side(reason: Reason, side: Option<usize>) -> Reason {
    reason.with("side", side.map_or("all", |side| SIDE_NAMES[side]))
}

fn board(jigsaw: &Jigsaw) -> String {
    format!("a board of {} x {}", jigsaw.rows, jigsaw.columns)
}

fn pieces_have(amount: u64) -> String {
    match amount {
        0 => "no piece has".to_owned(),
        1 => "1 piece has".to_owned(),
        _ => format!("{amount} pieces have"),
    }
}

/// The numbers of the first few pieces that pass `test`.
fn named(jigsaw: &Jigsaw, test: impl Fn(Kind) -> bool) -> Vec<usize> {
    let passing = (0..jigsaw.pieces.len()).filter(|&piece| test(Kind::of(jigsaw.pieces[piece])));
    passing.take(MOST_PIECES_NAMED).collect()
}
