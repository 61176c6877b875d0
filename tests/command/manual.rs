//! The transcripts in the README and the manual are what the command prints.

use crate::output;

fn read(path: &str) -> String {
    let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.replace("\r\n", "\n")
}

#[test]
fn transcripts_are_true() {
    for page in ["README.md", "docs/command.md", "docs/recipes.md"] {
        let text = read(page);
        let blocks = text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
        let transcripts: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
        assert!(!transcripts.is_empty(), "{page}");
        for transcript in transcripts {
            let (line, expected) = transcript.split_once('\n').unwrap();
            let found = match line.split_once(' ').unwrap() {
                ("gridwit", arguments) => output(arguments, ""),
                ("cat", path) => read(path),
                _ => panic!("{page} runs {line}"),
            };
            assert_eq!(found, expected, "{line} in {page}");
        }
    }
}
