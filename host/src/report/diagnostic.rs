//! Errors and warnings, and how they are shown.

use std::fmt::Display;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use castle::{Limit, Place};
use indicatif::HumanCount;

use crate::model::limits::STREAMED;

/// A message that does not stop the command.
pub enum Remark {
    Note(Diagnostic),
    Warning(Diagnostic),
}

/// A message, its place in the input, and its remedy.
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

/// A line, or as much of it as is buffered, and the place in it.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: String,
    /// In characters, counted from 0. It may be beyond the end of the line.
    pub offset: usize,
}

impl Excerpt {
    /// Marks one number or character. The renderer trims a long line around it.
    fn snippet(&self) -> Snippet<'_, Annotation<'_>> {
        let padding = (self.offset + 1).saturating_sub(self.line.chars().count());
        let line = printable(&self.line) + &" ".repeat(padding);
        let (start, first) = line.char_indices().nth(self.offset).unwrap_or_default();
        let digits = line[start..].bytes().take_while(u8::is_ascii_digit).count();
        let mark = AnnotationKind::Primary.span(start..start + digits.max(first.len_utf8()));
        Snippet::source(line).annotation(mark)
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

    /// Puts a likelier cause in front, and keeps the message as a detail.
    #[must_use]
    pub fn caused_by(mut self, cause: impl Display) -> Self {
        self.help = vec![std::mem::replace(&mut self.message, cause.to_string())];
        self
    }

    #[must_use]
    pub fn help_if(self, help: Option<impl Display>) -> Self {
        if let Some(help) = help { self.help(help) } else { self }
    }

    /// The text for a terminal, with colours.
    pub fn render(&self, level: Level<'_>) -> String {
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(Location { file, place, excerpt }) = self.location.as_deref() {
            // A snippet counts the column itself, which it can do only from the line's start.
            let is_whole =
                excerpt.as_ref().is_some_and(|excerpt| excerpt.offset + 1 == place.column);
            if !is_whole {
                group =
                    group.element(Origin::path(file).line(place.line).char_column(place.column));
            }
            if let Some(excerpt) = excerpt {
                let snippet = excerpt.snippet().line_start(place.line);
                group = group.element(snippet.path(is_whole.then_some(file.as_str())));
            }
        }
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        Renderer::styled().render(&[group.elements(help)])
    }
}

/// Replaces each control character with one visible character.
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

/// The message for a size that exceeds a limit.
pub fn out_of_range(limit: Limit) -> String {
    let limit = if limit == STREAMED {
        let [width, cells] = [limit.0.width, Limit::CELLS].map(|count| HumanCount(count.into()));
        format!("a width of {width} and {cells} cells")
    } else {
        limit.to_string()
    };
    format!("a castle's size must be from 1x1 up to {limit}")
}
