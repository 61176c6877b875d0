//! The transcripts in the README and the manual are what the command prints.

use crate::output;

#[test]
fn transcripts_are_true() {
    let mut commands = 0;
    for page in ["README.md", "docs/command.md"] {
        let text =
            std::fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for block in text.replace("\r\n", "\n").split("```console\n").skip(1) {
            for transcript in block.split("```").next().unwrap().split("$ gridwit ").skip(1) {
                let (arguments, expected) = transcript.split_once('\n').unwrap();
                assert_eq!(output(arguments, ""), expected, "gridwit {arguments} in {page}");
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}
