//! Warnings for a title or a comment that may be a part of the castle.

use castle::Place;

use super::source::Source;
use crate::model::diagnostic::Diagnostic;

/// A title may hide a header or, if there is none, a row. Nothing else would show a lost row.
pub fn check_title(source: &Source, line: usize, no_header: bool) -> Option<Diagnostic> {
    let title = source.quote(line)?;
    let (doubt, help) = if no_header && may_be_row(title) {
        ("it may be a row", "correct its first cell, or start the line with `# `")
    } else if ends_in_numbers(title) || ends_in_numbers(title.split('#').next()?) {
        ("it ends in numbers", "start the castle on a line of its own, or start this line with `#`")
    } else {
        return None;
    };
    Some(warning(source, line, "title", doubt).help(help))
}

/// Without a header, a row that starts with a spreadsheet's error value, such as `#N/A`,
/// reads as a comment.
pub fn check_comment(source: &Source, line: usize) -> Option<Diagnostic> {
    let comment = source.quote(line)?.trim_start().strip_prefix('#')?;
    (comment.starts_with(char::is_uppercase) && !comment.contains(char::is_lowercase)).then(|| {
        warning(source, line, "comment", "it may be a row")
            .help("correct its first cell, or put a space after the `#`")
    })
}

/// As `Input: 7 4` does.
fn ends_in_numbers(text: &str) -> bool {
    let tail = text.rsplit(|mark: char| !mark.is_ascii_digit() && !" \t,;".contains(mark)).next();
    let numbers = tail.unwrap_or_default().split(|mark: char| !mark.is_ascii_digit());
    numbers.filter(|digits| !digits.is_empty()).count() >= 2
}

/// Whether a title may be a row that starts with a typo, as `l1,14` does, or with a missing value.
fn may_be_row(title: &str) -> bool {
    const MISSING_VALUES: [&str; 7] = ["nan", "na", "n/a", "none", "null", "inf", "err"];
    let first_word = title.trim_start().split([' ', '\t', ',', ';', ':']).next();
    let is_cell = |field: &str| matches!(field.trim().parse::<u8>(), Ok(..16));
    let has_only_short_words = title.split_whitespace().all(|word| word.chars().count() <= 2);
    MISSING_VALUES.contains(&first_word.unwrap_or_default().to_lowercase().as_str())
        || title.split(['\t', ',', ';']).any(is_cell)
        || has_only_short_words && title.contains(|mark: char| mark.is_ascii_digit())
}

fn warning(source: &Source, line: usize, kind: &str, doubt: &str) -> Diagnostic {
    Diagnostic::new(format_args!("this line is skipped as a {kind}, though {doubt}"))
        .at(source.locate(Place { line, column: 1 }))
}
