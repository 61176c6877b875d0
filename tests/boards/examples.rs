//! Files that must be read, each with its options and what it holds.

use gridwit::Loader;

use crate::{load, options, summary};

fn assert_read(examples: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for &(text, words, expected) in examples {
        let found = load(text, options(words)).map(|cases| summary(&cases));
        if found.as_deref() != Ok(expected) {
            faults
                .push(format!("{text:?} {words}: {:?}", found.map_err(|error| error.to_string())));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn grids() {
    assert_read(&[
        ("110\n011\n", "", "2 3 2/##./.##"),
        ("10\n01\n", "", "2 2/#./.#"),
        ("1\n1\n", "", "2 1 1/#/#"),
        (". X .\n. . *\n", "", "2 3 2/#.#/##."),
        ("..\n..\n", "k=1", "2 1/##/##"),
        ("..\n.#\n", "blocked=#", "2 2/##/#."),
        ("..\n.#\n", "open=#", "2 2/../.#"),
        ("ab\ncA\n", "open=a", "2 2/#./.#"),
        ("Q.\n..\n", "", "2 2/Q#/##"),
        ("2 1\nQ#\n..\n", "", "2 1/Q#/.."),
        ("2 1\n10\n01\n-1 -1\n", "", "2 1/#./.#"),
        ("2\n10\n01\n", "", "2 2/#./.#"),
        ("2 3\n1*1\n011\n", "", "2 3 2/#.#/.##"),
        ("2 2\n.*\n..\n1 1\n*\n-1 -1\nOutput\n", "", "2 2/#./## + 1 1/."),
        ("My board, 2024-01-02\n\n110\n011\n\n", "", "2 3 2/##./.##"),
        ("```\n１１０\n０１１\n```\n", "", "2 3 2/##./.##"),
        ("Grid\n....\n.*..\n", "blocked=*", "2 4 2/####/#.##"),
        ("120\n011\n", "pattern", "2 3 2/##./.##"),
    ]);
}

#[test]
fn mazes() {
    assert_read(&[
        ("S.#\n█.e\n", "", "2 3 0../S.X/X.D"),
        ("Garden\nS.#...\n@....G\n", "steps=6", "2 6 6/S.X.../X....D"),
        ("Level 1\nS.D\n", "", "1 3 0../S.D"),
        ("S . #\n. . E\n", "", "2 3 0../S.X/..D"),
        ("S,.,#\n.,.,E\n", "", "2 3 0../S.X/..D"),
        ("S,,\n,#,\n,,D\n", "blocked=#", "3 3 0../S../.X./..D"),
        ("ooTo\nSooo\noooD\n", "open=o", "3 4 0../..X./S.../...D"),
        ("S..\n.#E\n\nS = start, E = end\n", "", "2 3 0../S../.XD"),
        ("#S  #\n## D#\n", "blocked=#", "2 5 0../XS..X/XX.DX"),
        ("S,,x\n,,D\n", "blocked=x", "2 3 0../S.X/..D"),
        ("2 3\nS.#\n..E\n", "", "2 3 0../S.X/..D"),
        ("1 3 2\nS#D\n1 2 1\nSG\n0 0 0\n", "", "1 3 2/SXD + 1 2 1/SD"),
        ("1 3 2\nS.D\n0 0 0\n", "start=1,2 steps=1", "1 3 1/.SD"),
        ("#S#\n#\n\n# D\n", "open=SPACE", "4 3 0../XSX/X../.../X.D"),
        ("A.\n~B\n", "start=A door=B blocked=~", "2 2 0../S./XD"),
        ("11\n01\n", "start=1,1 door=2,2", "2 2 0../S./XD"),
        ("0 0\n1 0\n", "start=1,1 door=2,2 open=0", "2 2 0../S./XD"),
        ("grass,wall\ngrass,grass\n", "start=1,1 door=2,2 blocked=wall", "2 2 0../SX/.D"),
        ("[[1,0],[-1,2]]", "start=1 door=2 blocked=-1", "2 2 0../S./XD"),
        ("[\"S.\", \"#D\"]", "", "2 2 0../S./XD"),
        (
            "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n",
            "start=1,1 door=2,3",
            "2 3 0../S.X/X.D",
        ),
    ]);
}

#[test]
fn judge_files_in_wrappings() {
    assert_read(&[
        ("> ### Input<br>\n> 1 2 1<br>\n> SD<br>\n> 0 0 0<br>\n", "", "1 2 1/SD"),
        ("1 1<br>\n#<br>\n-1 -1\n", "", "1 1/#"),
        ("2019-08-01 12:30 posted\n1 2 1\nSD\n", "", "1 2 1/SD"),
        ("> 1 1 quoted\n1 2 1\nSD\n", "", "1 2 1/SD"),
        ("0 0 0\nSample Output\n1 2 3\n", "", ""),
        ("2 2\n..\n..\n", "", "2 2/../.."),
    ]);
}

#[test]
fn heaps() {
    assert_read(&[
        ("FOFF\nFFFI\n", "", "1 2/FOFF/FFFI"),
        ("Pieces\nffof, ifff\n", "", "2 1/FFOF/IFFF"),
        ("FFOF\nFFFI\n", "turn", "1 2/FFOF/FFFI"),
        ("[\"FOFF\", \"FFFI\"]", "", "1 2/FOFF/FFFI"),
    ]);
}

#[test]
fn tables_without_names() {
    const CLEAN: &str = "2 3 2/##./.##";
    assert_read(&[
        ("1 1 0\n0 1 1\n", "", CLEAN),
        ("  1\t1  0 \n\n0 1\t 1\n", "", CLEAN),
        ("1, 1, 0,\n0, 1, 1,\n", "", CLEAN),
        ("sep=|\n1|1|0\n0|1|1\n", "", CLEAN),
        ("TRUE;Yes;no\nfalse;1,0;1\n", "", CLEAN),
        ("1.0e+00 1.0 0.0\n-0.0 1 1\n", "", CLEAN),
        ("1,1,\n,1,1\n", "", CLEAN),
        ("Who can do what;;\n;;\n1;1;0\n;;\n0;1;1\n;;\n", "", CLEAN),
        ("# written by numpy, today\n1,1,0\n0,1,1\n\nSource: us\n", "", CLEAN),
        ("Exported,2024-01-02\nBy,Ada\n\n1,1,0\n0,1,1\n", "", CLEAN),
        ("Level 1\n1 1 0\n0 1 1\n", "", CLEAN),
        (",,,\n,1,1,0\n,0,1,1\n", "", CLEAN),
        ("2 3\n1 1 0\n0 1 1\n", "", CLEAN),
        ("x,x,\n,x,x\n", "open=X", CLEAN),
        ("2;-0,5;0\n0;1+2j;1e-9\n", "pattern", CLEAN),
        ("[[true, 1, null],\n [0, \"yes\", 1.0]]", "", CLEAN),
        ("[[1. 1. 0.]\n [0. 1. 1.]]\n", "", CLEAN),
        ("1,1,0\n0,1,1\n,,\nDraft,,\n", "", CLEAN),
        ("x,,\n,,x\n", "blocked=x", "2 3 2/.##/##."),
        ("1,,1\n,,\n,1,1\n", "", "3 3/#.#/.../.##"),
        ("0 0 0\n1 1 0\n0 1 1\n", "", "3 3/.../##./.##"),
        ("0 0\n0 1\n", "", "2 2/../.#"),
        ("0,1\n1,0\n", "", "2 2/.#/#."),
        (",1\n1,\n", "", "2 2/.#/#."),
        ("1,R\n0,1\n", "", "2 2/#R/.#"),
        ("2\n1 0\n0 1\n", "", "2 2/#./.#"),
        ("3 1\n1 0 0\n0 1 0\n0 0 1\n-1 -1\n", "", "3 1/#../.#./..#"),
        ("2 1\n1 0\n0 1\n", "read=grid", "2 1/#./.#"),
        ("2 1\n1 0\n0 1\n", "read=table pattern", "3 2 2/##/#./.#"),
    ]);
}

#[test]
fn tables_with_names() {
    const CLEAN: &str = "2 3 2/##./.## rows Ada|Ben columns A|B|C";
    assert_read(&[
        (",A,B,C\nAda,1,1,0\nBen,0,1,1\n", "", CLEAN),
        ("name\tA\tB\tC\nAda\t1\t1\t\nBen\t\t1\t1\n", "", CLEAN),
        ("     A B C\nAda  1 1 0\nBen  0 1 1\n", "", CLEAN),
        ("\"A\" \"B\" \"C\"\n\"Ada\" 1 1 0\n\"Ben\" 0 1 1\n", "", CLEAN),
        ("Rota,,,\nRows,2,,\n,A,B,C\nAda,1,1,0\n,,,\nBen,0,1,1\n", "", CLEAN),
        (",Week,Week,Week\n,A,B,C\nAda,1,1,0\nBen,0,1,1\n", "", CLEAN),
        ("Rota,,,,\n,,A,B,C\n,Ada,x,x,\n,Ben,,x,x\n", "open=x", CLEAN),
        (",A,B,C,Total\nAda,1,1,0,2\nBen,0,1,1,2\nTotal,1,2,1,4\n", "", CLEAN),
        ("[[\"\",\"A\",\"B\",\"C\"],[\"Ada\",1,1,0],[\"Ben\",0,1,1]]", "", CLEAN),
        ("Name,A,B,C\nAda,1,1,0\nBen,0,1,1\n\nSource: HR, May 2024\n", "", CLEAN),
        ("A,B,Name,C\n1,1,Ada,0\n0,1,Ben,1\n", "", CLEAN),
        ("Name,A,B,C\nAda,1,1,0\nBen,0,1,1\n,,,\nDraft,,,\n", "", CLEAN),
        (",A,B,C\nAda,x,x,\nBen,,x,x\nSource: HR,,,\n", "open=x", CLEAN),
        ("Name,A,B,C\nAda,free,free,busy\nBen,busy,free,free\n", "open=free", CLEAN),
        ("Name,Email,A,B,C,Notes\nAda,a@b,x,x,,\nBen,c@d,,x,x,late\n", "open=x", CLEAN),
        (",A,B,C,Total\nAda,y,y,n,2\nBen,n,y,y,2\n", "open=y", CLEAN),
        (",A,B,C,Count\nAda,,,x,2\nBen,x,,,2\n", "blocked=x", CLEAN),
        (",A,B,C,All\nAda,2,1,0,3\nBen,0,1,1,2\nAll,2,2,1,5\n", "pattern", CLEAN),
        ("| | A | B | C |\n|---|:-:|--|--|\n| Ada | 1 | 1 | 0 |\n| Ben | 0 | 1 | 1 |\n", "", CLEAN),
        (",A,B\nAda,,\nBen,x,\n", "blocked=x", "2 2/##/.# rows Ada|Ben columns A|B"),
        ("A,B,C\n1,1,0\n0,1,1\n", "", "2 3 2/##./.## columns A|B|C"),
        ("Ada,1,1,0\nBen,0,1,1\n", "", "2 3 2/##./.## rows Ada|Ben"),
        ("Rota;;;\nAda;1;1;0\nBen;0;1;1\n", "", "2 3 2/##./.## rows Ada|Ben"),
        ("Ada,,\nBen,1,\nCy,,1\n", "names=rows", "3 2 2/../#./.# rows Ada|Ben|Cy"),
        (",0,1\n0,1,0\n1,0,1\n", "", "2 2/#./.# rows 0|1 columns 0|1"),
        ("   0  1\n0  1  0\n1  0  1\n", "", "2 2/#./.# rows 0|1 columns 0|1"),
        (",A,B\n0,1,0\n1,0,1\n", "", "2 2/#./.# rows 0|1 columns A|B"),
        (",1,2\nAda,1,0\nBen,0,1\n", "", "2 2/#./.# rows Ada|Ben columns 1|2"),
        (",R,S\nQ,1,0\nD,0,1\n", "", "2 2/#./.# rows Q|D columns R|S"),
        ("0,1,2\n1,0,1\n", "names=columns", "1 3 1/#.# columns 0|1|2"),
        (";A, B;C\nx, y;1;0\nz;0;1\n", "", "2 2/#./.# rows x, y|z columns A, B|C"),
        (
            "name,Team A,Team B\nAda,1,0\nBen,0,1\n",
            "",
            "2 2/#./.# rows Ada|Ben columns Team A|Team B",
        ),
    ]);
}

#[test]
fn pairs() {
    const CLEAN: &str = "2 2/##/.# rows a|b columns x|y";
    assert_read(&[
        ("a x\na y\nb y\n", "read=pairs", CLEAN),
        ("# edges\na -> x\na -> y\nb -> y\na -> x\n", "read=pairs", CLEAN),
        ("Worker,Task\na,x\n,\na,y\nb,y\n", "read=pairs", CLEAN),
        ("who;what;can\na;x;yes\na;y;1\nb;x;0\nb;y;1\n", "read=pairs", CLEAN),
        ("who,what\na,x\na,y\nb,y\n", "read=pairs names=columns", CLEAN),
        ("a,x,yes\na,y,yes\nb,y,yes\n", "read=pairs blocked=no", CLEAN),
        ("a,x,v\na,y,v\nb,x,\nb,y,v\n", "read=pairs open=v", CLEAN),
        ("Employee,Day\na,x\na,y\nb,y\n", "read=pairs", CLEAN),
        ("Mary Ann,late shift\n", "read=pairs", "1 1/# rows Mary Ann columns late shift"),
    ]);
}

#[test]
fn people() {
    const COUPLE: &str = "3 3/..#/..#/##. rows Ada|Bén|Cy columns Ada|Bén|Cy";
    const SHY: &str = "3 3/.../#.#/##. rows Ada|Bén|Cy columns Ada|Bén|Cy";
    assert_read(&[
        ("name,group\nAda,Lake\nBén,Lake\nCy,\n", "", COUPLE),
        ("name,group\nAda,1\nBén,1\nCy,2\n", "", COUPLE),
        (
            "Our draw;;\n\n Family ;NAME;Email\nMÜLLER ;Ada;a@b\n;;\nmu\u{308}ller;Bén;\n-;Cy;\n",
            "",
            COUPLE,
        ),
        ("name group\nAda Lake\nBén Lake\nCy\n", "", COUPLE),
        ("name,exclusions\nAda,BE\u{301}N\nBén, ada \nCy,none\n", "", COUPLE),
        ("name,group\nAda,A\nBén,A\nCy,B\n\nBudget is 20 euros\n", "", COUPLE),
        ("name,group\nAda,A\n# Ed,B\nBén,A\nName,Group\nCy,B\nTotal: 3,\n", "", COUPLE),
        ("name,group\nAda,A\nBén,A\n\nCy\n", "", COUPLE),
        ("name|group\nAda|A\nBén|A\nCy|B\n", "", COUPLE),
        ("First name,Last name,Family\nAda,X,A\nBén,Y,A\nCy,Z,B\n", "", COUPLE),
        ("name,birth year,group\nAda,1990,A\nBén,1991,A\nCy,2000,B\n", "", COUPLE),
        ("name,excluded\nAda,Bén;Cy\nBén,\nCy\n", "", SHY),
        ("name;excluded\nAda;Bén;Cy\nBén;\nCy;\n", "", SHY),
        ("name,excluded\nAda,\"Bén, Cy\"\nBén,\nCy,\n", "", SHY),
        ("name,exclude 1,exclude 2\nAda,Bén,Cy\nBén,,\nCy,,\n", "", SHY),
        ("Ada\n\nCy\n", "read=people", "2 2/.#/#. rows Ada|Cy columns Ada|Cy"),
        ("Name\nAda\nCy\n", "", "2 2/.#/#. rows Ada|Cy columns Ada|Cy"),
    ]);
}

#[test]
fn warnings_name_what_was_passed_over() {
    let examples: [(&str, &str, &[&str]); 10] = [
        (
            "A title\nand more\n1,0\n0,1\n",
            "",
            &["line 1: skipped text above the table, down to line 2"],
        ),
        ("name,email\nAda,a@b\nBen,c@d\n", "", &["line 1: ignored the column \"email\""]),
        ("1,0\n0,1\n", "blocked=x", &["line 1: no cell of this board holds \"x\""]),
        (
            "Ada x\nada y\n",
            "read=pairs",
            &["line 2: \"Ada\" and \"ada\" are read as two different names"],
        ),
        (
            "1 1\n#\n1 1\n.\n1 1\n.\n",
            "",
            &["line 3: this board has no usable cell; --open says which symbols are usable"],
        ),
        (
            "name,group\nAda,Lakeside\nBen,Lakeside.\nCy,Team A\nDi,Team B\n",
            "",
            &["line 3: \"Lakeside\" and \"Lakeside.\" are read as two different groups"],
        ),
        (
            "name,group\nAda,a\nBen,b\n\nSee you\n",
            "",
            &["line 5: read \"See you\" as a person; remove the line if it is a note"],
        ),
        (
            ",A,Total\nAda,1,0\nBen,0,1\n",
            "",
            &["line 1: read the column \"Total\" as data, as it is not the sum of the others"],
        ),
        (
            "1,0\n0,1\n\n1,1\n0,1\n",
            "",
            &["line 4: read this as further rows of the table above; a file holds one table"],
        ),
        ("1,0\n0,1\n", "", &[]),
    ];
    for (text, words, expected) in examples {
        let mut loader = Loader::new(text.as_bytes(), options(words));
        assert!(loader.by_ref().all(|case| case.is_ok()));
        let warnings: Vec<String> =
            loader.take_warnings().iter().map(ToString::to_string).collect();
        assert_eq!(warnings, expected, "{text:?}");
    }
}
