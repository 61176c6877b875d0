//! The statement as plain text, for a system that compiles no LaTeX.

/// All the markup of the statements, and what stands for it.
const MARKUP: [(&str, &str); 7] = [
    ("\\problemname{", ""),
    ("\\section*{", ""),
    ("}", ""),
    ("\\#", "#"),
    ("\\le", "<="),
    ("\\cdot", "*"),
    ("$", ""),
];

pub(super) fn plain_text(latex: &str, sample_input: &str, sample_output: &str) -> String {
    // Quotes take the place of the typewriter face, or a lone `.` would pass for a full stop.
    let quoted = latex.split("\\texttt{").enumerate().map(|(index, part)| match index {
        0 => part.to_owned(),
        _ => format!("'{}", part.replacen('}', "'", 1)),
    });
    let text =
        MARKUP.iter().fold(quoted.collect(), |text: String, (old, new)| text.replace(old, new));
    format!("{text}\nSample input\n\n{sample_input}\nSample output\n\n{sample_output}")
}
