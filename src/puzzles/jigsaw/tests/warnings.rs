//! A long count says so at its start.

use std::sync::{Arc, OnceLock};

use super::*;
use crate::Puzzle;
use crate::base::budget::{Observer, with_observer};
use crate::testing::budget;

/// Cancels the work at the first warning.
#[derive(Default)]
struct FirstWarning(OnceLock<String>);

impl Observer for FirstWarning {
    fn keep_going(&self) -> bool {
        self.0.get().is_none()
    }

    fn warn(&self, line: &str) {
        self.0.get_or_init(|| line.to_owned());
    }
}

#[test]
fn a_long_count_gives_a_warning() {
    for (rows, columns, turning, words) in [
        (12, 12, true, "only a limit"),
        (40, 40, false, "only a limit"),
        (9, 9, false, "unless a search ends first"),
    ] {
        let jigsaw = coin_cut(rows, columns, 50, &mut Rng::new(1)).with_turning(turning);
        let observer = Arc::new(FirstWarning::default());
        // The limit ends a count that gives no warning.
        let budget = with_observer(budget().memory_limit(128 << 20), observer.clone());
        assert!(jigsaw.count(&budget).is_err());
        let warning = observer.0.get();
        assert!(warning.is_some_and(|line| line.contains(words)), "{warning:?}\n{jigsaw}");
    }
}
