//! What goes wrong, and how it is put to the user.

use std::fmt::Display;
use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use castle::Place;

/// Why a command stops early.
#[derive(Debug)]
pub enum Failure {
    /// The input is no valid castle.
    Invalid(Diagnostic),
    /// `check` has said on standard output what is wrong.
    WrongAnswer,
    Usage(clap::Error),
    /// A file or a board could not be read or reached.
    Unreachable(Diagnostic),
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn status(&self) -> u8 {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Invalid(_) | Self::WrongAnswer => 1,
            Self::Usage(_) => 2,
            Self::Unreachable(_) | Self::Output(_) => 3,
        }
    }
}

/// Only writes use `?` on an I/O error. A failed read is given its file's name first.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<castle::SolveError> for Failure {
    fn from(error: castle::SolveError) -> Self {
        Self::Invalid(Diagnostic::new(error))
    }
}

/// A message, the place that it is about, and the way out.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    message: String,
    location: Option<Box<Location>>,
    help: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub file: String,
    pub place: Place,
    /// Absent if the line has left the input's buffer.
    pub excerpt: Option<Excerpt>,
}

/// A short window on a line, around one marked number or character.
#[derive(Clone, Debug)]
pub struct Excerpt {
    before: String,
    marked: String,
    after: String,
}

impl Excerpt {
    /// Characters on either side of the mark.
    const REACH: usize = 36;
    /// Enough bytes on either side to fill the window.
    pub const CONTEXT: usize = 8 * Self::REACH;

    /// The line is cut in two just before the mark.
    pub fn new(before: &str, rest: &str) -> Self {
        let shown = |text: &str| match text.char_indices().nth(Self::REACH) {
            Some((cut, _)) => printable(&text[..cut]) + "...",
            None => printable(text),
        };
        let reversed = |text: &str| text.chars().rev().collect::<String>();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (marked, after) =
            rest.split_at(digits.max(rest.chars().next().map_or(0, char::len_utf8)));
        Self {
            before: reversed(&shown(&reversed(before))),
            marked: shown(marked),
            after: shown(after),
        }
    }
}

impl Diagnostic {
    pub fn new(message: impl Display) -> Self {
        Self { message: printable(&message.to_string()), location: None, help: Vec::new() }
    }

    #[must_use]
    pub fn at(mut self, location: Location) -> Self {
        self.location = Some(Box::new(location));
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Display) -> Self {
        self.help.push(printable(&help.to_string()));
        self
    }

    /// The text for a terminal, with colours.
    pub fn render(&self, level: Level<'_>) -> String {
        let group = Group::with_title(level.primary_title(&self.message));
        let finish = |group: Group<'_>| {
            let help = self.help.iter().map(|help| Level::HELP.message(help));
            Renderer::styled().render(&[group.elements(help)])
        };
        let Some(Location { file, place, excerpt }) = self.location.as_deref() else {
            return finish(group);
        };
        let Some(Excerpt { before, marked, after }) = excerpt else {
            return finish(
                group.element(Origin::path(file).line(place.line).char_column(place.column)),
            );
        };
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        // A mark past the line's end needs something to stand under.
        let after = if marked.is_empty() { " " } else { after };
        let line = Snippet::source(format!("{before}{marked}{after}")).path(file);
        let text = finish(group.element(line.line_start(place.line).annotation(mark)));
        // The renderer has counted the column within the window.
        let [counted, real] = [before.chars().count() + 1, place.column]
            .map(|column| format!(":{}:{column}\n", place.line));
        text.replacen(&counted, &real, 1)
    }
}

/// Swaps what could steer a terminal for something visible, one character for one.
pub fn printable(text: &str) -> String {
    let visible = |character: char| match character {
        '\t' => ' ',
        // Unicode's Control Pictures, such as ␛.
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('?'),
        '\x7F'..='\u{9F}'
        | '\u{200E}'..='\u{200F}'
        | '\u{2028}'..='\u{202E}'
        | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
        _ => character,
    };
    text.chars().map(visible).collect()
}
