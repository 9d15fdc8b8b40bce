//! The titles and comments in a file of numbers. They are errors if they may be a castle, or part of one.

use std::collections::BTreeMap;

use castle::Place;

use super::advice::drawing_among_numbers;
use super::options::Options;
use super::rows::MAX_SIDE;
use super::source::{SEPARATORS, Source};
use super::{drawing, floats, title};
use crate::report::diagnostic::{Diagnostic, Location};
use crate::report::skipped::Skipped;

/// This many lines, or bytes, are enough to tell a drawing from a frame around a title.
const KEPT_LINES: usize = 100;
const KEPT_BYTES: usize = 2_000_000;

#[derive(Clone, Default)]
pub struct Skipping {
    pub skipped: Skipped,
    options: Options,
    /// Consecutive comments and titles, of which the first could be a top border.
    picture: Vec<(usize, String)>,
    /// With `--no-header`: for each width, the first title that could be a damaged row of that width.
    /// The flag is set if it could be one only among floats: among integers, `version 3.0` is a title.
    like_rows: BTreeMap<(usize, bool), Location>,
    /// The first title that is a list of numbers in brackets.
    pub list: Option<Location>,
}

impl Skipping {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// Takes the title that `source` has just passed.
    pub fn title(&mut self, number: usize, source: &Source) -> Result<(), Diagnostic> {
        let (line, location) =
            (source.quote(number).unwrap_or_default(), || locate(source, number, 0));
        title::check(line, self.options.bits, location)?;
        if title::is_list(line) {
            self.list.get_or_insert_with(location);
        }
        let words = || line.split(SEPARATORS).map(|word| word.trim_matches(['[', ']']));
        let integers = words().filter(|word| word.parse().is_ok_and(|cell: u8| cell < 16)).count();
        let needs_floats = self.options.no_header && integers == 0;
        let cells = if needs_floats {
            words().filter(|word| floats::may_be_in_a_row(word)).count()
        } else {
            integers
        };
        if self.options.no_header && cells > 0 {
            // A spreadsheet's field may have spaces in it.
            let fields = [&SEPARATORS[..], &SEPARATORS[1..]].map(|separators| {
                line.split(separators).filter(|field| !field.trim().is_empty()).count()
            });
            let location = location();
            for count in (1..=cells).chain(fields).filter(|&count| count <= MAX_SIDE) {
                self.like_rows.entry((count, needs_floats)).or_insert_with(|| location.clone());
            }
        }
        self.skipped.add(number);
        self.follow(number, line, source)
    }

    /// Takes the line with a comment that `source` has just passed.
    pub fn comment(&mut self, number: usize, source: &Source) -> Result<(), Diagnostic> {
        let line = source.quote(number).unwrap_or_default();
        if self.options.no_header
            && let Some((before, comment)) = line.split_once('#')
            && comment.starts_with(|symbol: char| !symbol.is_whitespace())
        {
            let error =
                Diagnostic::new("this may be a spreadsheet's error value, and not a comment");
            let help = "correct the cell; with --no-header, a comment needs a space after its `#`";
            return Err(error.at(locate(source, number, before.len())).help(help));
        }
        self.follow(number, line, source)
    }

    /// Takes the line of an invalid character, which may be there because it is part of a drawing.
    pub fn stray(&mut self, number: usize, source: &Source) -> Result<(), Diagnostic> {
        let line = source.quote(number).unwrap_or_default();
        self.follow(number, line, source)?;
        self.end_picture(source)?;
        if drawing::is_border(line) {
            Err(drawing_among_numbers(locate(source, number, 0)))
        } else {
            Ok(())
        }
    }

    /// Call this after a line of numbers, and at the end of the file.
    pub fn end_picture(&mut self, source: &Source) -> Result<(), Diagnostic> {
        if self.picture.is_empty() {
            return Ok(());
        }
        let picture = std::mem::take(&mut self.picture);
        let lines = picture.iter().map(|(number, text)| (*number, text.as_str()));
        let Some(top) = drawing::find_in_comments(lines) else { return Ok(()) };
        // The note must not call these lines skipped.
        self.skipped = Skipped::default();
        Err(drawing_among_numbers(locate(source, top, 0)))
    }

    /// Refuses a title that has a cell's number in it, and as many fields as a row, or enough cells.
    pub fn expect_no_row_of(&mut self, width: usize, has_floats: bool) -> Result<(), Diagnostic> {
        let mut like_rows = self.like_rows.range((width, false)..=(width, has_floats));
        let Some((_, location)) = like_rows.next() else { return Ok(()) };
        self.skipped = Skipped::default();
        Err(Diagnostic::new("this line has text, but it may also be a damaged row")
            .at(location.clone())
            .help("correct its cells, or start the line with `# ` to leave it out"))
    }

    /// Adds a line to `picture`, if that has begun or begins here.
    fn follow(&mut self, number: usize, line: &str, source: &Source) -> Result<(), Diagnostic> {
        if !self.picture.is_empty() || drawing::is_border(line) {
            self.picture.push((number, line.into()));
        }
        let bytes: usize = self.picture.iter().map(|(_, line)| line.len()).sum();
        if self.picture.len() > KEPT_LINES || bytes > KEPT_BYTES {
            self.end_picture(source)
        } else {
            Ok(())
        }
    }
}

fn locate(source: &Source, line: usize, offset: usize) -> Location {
    source.locate(Place { line, column: offset + 1 })
}
