//! Characters that mean the same as plainer ones.

use unicode_normalization::UnicodeNormalization;

/// The ASCII character for which a typographic one stands, or else the character itself.
#[inline]
pub(crate) fn plain(character: char) -> char {
    const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;
    match character {
        '!'..='~' => character,
        // Invisible marks that come along with pasted text are not whitespace to Unicode.
        '\u{200b}'..='\u{200e}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        '！'..='～' => char::from((character as u32 - FULL_WIDTH_SHIFT) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        _ => character,
    }
}

/// Without spaces of any kind at its ends.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|character| plain(character) == ' ')
}

/// What is left of a name without its letter case, its spacing and its typography.
pub(crate) fn key(name: &str) -> String {
    let folded = name.nfkc().map(plain).collect::<String>().to_uppercase().to_lowercase();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}
