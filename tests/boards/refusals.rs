//! Files that are broken or could mean two things. The error names the line and the cause.

use crate::{load, options};

fn assert_refused(examples: &[(&str, &str, u64, &str)]) {
    let mut faults = Vec::new();
    for &(text, words, line, cause) in examples {
        match load(text, options(words)) {
            Err(error) if error.line() == line && error.message().contains(cause) => {}
            Err(error) => faults.push(format!("{text:?} {words}: {error}")),
            Ok(cases) => {
                faults.push(format!("{text:?} {words}: read as {}", crate::summary(&cases)))
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_could_mean_two_things() {
    assert_refused(&[
        ("..\n.#\n", "", 1, "--open \"#\" or --blocked \"#\""),
        ("1.\n.1\n", "", 1, "--blocked \".\""),
        (",A,B\nx y,x,\nz,,x\n", "", 2, "--open \"x\" or --blocked \"x\""),
        ("S0\n1D\n", "", 1, "--open \"0\""),
        ("#S D#\n## ##\n", "", 1, "--open \" \""),
        ("0,1,2\n1,0,1\n", "pattern", 1, "--names columns"),
        ("1,2,3\n1,0,1\n0,1,1\n", "pattern", 1, "--names columns"),
        ("0,1,0\n1,0,1\n2,1,1\n", "pattern", 1, "--names rows"),
        ("Day,1,2\nAda,1,0\nBen,0,1\n", "pattern", 1, "--names both"),
        ("id,A,B\n17,1,0\n40,0,1\n", "pattern", 1, "--names both"),
        (",10,20\n5,1,0\n9,0,1\n", "pattern", 1, "--names both"),
        ("Ada,,\nBen,1,\nCy,,1\n", "", 1, "--names rows"),
        ("2 1\n1 0\n0 1\n", "pattern", 1, "--read grid or --read table"),
        ("1,000;0\n0;1\n", "", 1, "decimals or thousands"),
        ("1,0;0\n0;1.000\n", "", 2, "decimals or thousands"),
        ("name,partner\nAda,Ben\nBen,Ada\n", "", 1, "\"partner\" looks like a rule"),
        ("name,exluded\nAda,Ben\nBen,Ada\n", "", 1, "looks like a rule"),
        ("name,\nAda,Ben\nBen,Ada\n", "", 2, "under no heading"),
        ("Name,A,B\nAda,yes,maybe\nBen,no,yes\n", "", 2, "found \"maybe\""),
        ("Name,A,B\nAda,WAHR,FALSCH\nBen,WAHR,WAHR\n", "", 2, "--open \"WAHR\""),
        (",A,B,Town\nAda,x,,Rome\nBen,,x,Oslo\nCy,x,x,Bern\n", "open=x", 1, "name it `notes`"),
        ("Who,101,205\nAda,3,0\nBen,1,2\n", "pattern", 1, "--names both"),
        ("S,0\n1,D\n", "", 1, "a floor or a wall"),
        ("Name,Team\nAda,1\nBen,1\nCy,2\n", "", 1, "\"Team\" looks like a rule"),
        ("name,2025\nAda,Ben\nBen,Ada\n", "", 1, "\"2025\" looks like a rule"),
        ("name,group\nAda,\"A,B\"\nBen,A\nCy,B\n", "", 2, "one group or several"),
        ("name;excluded;group\nAda;Cy;Di;\nCy;;B\nDi;;B\n", "", 2, "is a person"),
        ("name,group\nAda,A\nCy,\"C\nDi,B\n", "", 3, "never closed"),
        ("a,x,1\nb,x,\n", "read=pairs", 2, "an empty value"),
        ("Ada\nBen\nCy\nDi\n", "", 1, "a line `name`"),
        ("Ada,Mon\nAda,Tue\nBen,Mon\n", "", 1, "--read pairs"),
        ("Ada Lovelace 1 0\nBen Okri 0 1\n", "", 1, "separate its cells by commas"),
        ("a,x\na,y\nb,y\nc,z\nd,w\n", "", 1, "--read pairs"),
        ("a x\na y\nb y\nc z\nd w\n", "", 1, "--read pairs"),
    ]);
}

#[test]
fn what_is_broken() {
    assert_refused(&[
        ("", "", 1, "holds no case"),
        ("3 3 5\n", "pattern", 1, "the input ends"),
        ("2 2 1\n..\n..\n0 0 0\n", "", 3, "no `S`"),
        ("2 2 1\nX.\n..\n0 0 0\n", "", 2, "no start"),
        ("1,1,0\n0,1\n1,0,1\n", "", 2, "2 cells; expected 3"),
        ("1 1\n0 1 1\n1 0 1\n", "", 1, "2 cells; expected 3"),
        ("Ada,1\nBen,1,0\nCy,0,1\n", "", 1, "2 cells; expected 3"),
        (",A,B\nAda,1,0\nBen\n", "", 3, "1 cell; expected 3"),
        ("0,1,l\n1,0,1\n", "", 1, "found \"l\""),
        ("1,0\nnan,1\n", "pattern", 2, "found \"nan\""),
        ("nan,2\n4,5\n", "", 1, "found \"nan\""),
        ("x,2\n4,5\n", "", 1, "found \"x\""),
        ("nan,0.5,0.1\ninf,0.75,0.3\n", "", 1, "found \"nan\""),
        ("1,0\n0,3e-324\n", "", 2, "from 1e-307 to 1e308"),
        ("1,0\n1,1e-999\n", "pattern", 2, "found \"1e-999\""),
        (",A,A\nx,1,0\ny,0,1\n", "", 1, "second to be named \"A\""),
        (",A,B\nAda,1,0\n,0,1\nCy,1,1\n", "", 3, "row 2 has no name"),
        ("110\n01\n", "", 2, "2 characters; expected 3"),
        ("3 3\n110\n011\n-1 -1\n", "", 1, "announces 3 rows"),
        ("S..\n.#.\n", "", 1, "no door"),
        ("S.D\n.#E\n", "", 1, "both mark the door"),
        ("S.D\n.~.\n", "", 2, "found \"~\""),
        ("0 0\n1 0\n", "start=1,1 door=2,2", 1, "--open \"0\""),
        ("..\n..\n", "start=1,1 door=3,1", 1, "outside the 2 x 2 board"),
        ("..\n..\n", "start=1,1 door=1,1", 1, "two different cells"),
        ("Q.\n.R\n", "", 1, "one kind of piece"),
        ("Q.\n..\n", "rook", 1, "one kind of piece"),
        ("S.D\n", "k=1", 1, "--k is for rooks boards only"),
        ("1 1\n#\n", "steps=1", 1, "--steps is for mazes only"),
        ("ab\nba\n", "open=a blocked=ab", 1, "both --open and --blocked"),
        ("FOFF\nFFFI\nFFFF\n", "", 1, "give the size"),
        ("2 2\nAbCd\nDcaB\ncBAd\nbDaC\n0 0\n", "", 2, "several colours"),
        ("[[1,0],\n[1]]", "", 2, "1 cell; expected 2"),
        ("[[1,0],\n[1,0,]]", "", 2, "not a JSON array"),
        ("{\"rows\": []}", "", 1, "not a JSON array"),
        ("name,excluded\nAda,Bne\nBen,\n", "", 2, "nobody is named \"Bne\"; did you mean \"Ben\"?"),
        ("name,group\nAda,a\nBen,b\n ADA,c\n", "", 4, "stands on line 2 too"),
        ("name,group\nAda,a\n,b\n", "", 3, "no name"),
        ("a x 1\na x 0\n", "read=pairs", 2, "another weight"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "", 5, "expected 2 of 2"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n", "", 5, "--start ROW,COLUMN"),
    ]);
}

#[test]
fn broken_matrix_market_files() {
    let file = |kind: &str, rest: &str| format!("%%MatrixMarket matrix {kind}\n{rest}");
    assert_refused(&[
        (&file("coordinate real", "1 1 0\n"), "", 1, "expected a first line"),
        (
            &file("coordinate pattern general", "2 2 2\n1 1\n"),
            "",
            2,
            "2 values, but the file has 1",
        ),
        (&file("coordinate pattern general", "2 2 1\n0 1\n"), "", 3, "a row from 1 to 2"),
        (&file("coordinate pattern general", "2 2 1\n1 1 5\n"), "", 3, "the end of the entry"),
        (&file("coordinate real general", "2 2 1\n1 1 inf\n"), "", 3, "a finite number"),
        (&file("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1\n"), "", 2, "given twice"),
        (&file("array real symmetric", "2 3\n"), "", 2, "is square"),
    ]);
}

#[test]
fn sizes_past_the_limits() {
    let people =
        (0..8193).fold("name,group\n".to_owned(), |list, index| list + &format!("P{index},\n"));
    let pairs: String = (0..8193).map(|index| format!("{index} {index}\n")).collect();
    assert_refused(&[
        ("%%MatrixMarket matrix coordinate pattern general\n100000 100000 0\n", "", 2, "too large"),
        ("%%MatrixMarket matrix array real general\n99999999999 1\n", "", 2, "too large"),
        ("%%MatrixMarket matrix array real general\n8000 8000\n1\n", "", 2, "the file has 1"),
        ("height 100000\nwidth 100000\nmap\n", "", 1, "too large"),
        ("100000 100000\n.*\n", "", 1, "too large"),
        (&"1".repeat((1 << 20) + 1), "read=grid", 1, "too large"),
        ("José\n李雷\nzoë\n", "", 1, "a list of people"),
        ("Ada\nBen;Lakeside\n", "read=people", 2, "one name on each line"),
        (&people, "", 8194, "too large"),
        (&pairs, "read=pairs", 8193, "too large"),
    ]);
}

#[test]
fn other_encodings_are_refused_only_where_they_matter() {
    for text in [&b"name,group\nZo\xeb,a\nBen,b\n"[..], b",A,B\nZo\xeb,1,0\nBen,0,1\n"] {
        assert!(load(text, options("")).unwrap_err().message().contains("save the file as UTF-8"));
    }
    assert!(load(b"Caf\xe9 rota\n1,0\n0,1\n", options("")).is_ok());
    assert!(load(b"PK\x03\x04\x14\0", options("")).unwrap_err().message().contains("workbook"));
}
