//! A file as decoded text, with enough of it kept to quote a line.

use std::io::{self, BufRead, BufReader, Read};

use castle::{Place, Token, Tokenizer};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::report::diagnostic::{Diagnostic, Excerpt, Location, printable};
use crate::report::failure::Failure;

/// How many bytes are kept behind the cursor. An error further back has a place, but no quoted line.
/// This holds the largest stored castle, even at the 25 bytes per cell of `numpy.savetxt`.
const HISTORY: usize = 1_600_000;
/// The same while the sweep needs the memory. This holds the widest row of integers, but not of floats.
const STREAMED_HISTORY: usize = 400_000;
/// A location keeps this much of its line after its place, which is more than an error shows.
const QUOTED: usize = 200;
/// A longer number is refused, so that an endless stream of digits does not hang the command.
const MAX_DIGITS: usize = 1 << 17;

/// What may stand between two numbers on a line.
pub const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '"', '\x1A'];
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The input's text, in which the last line has a line end too.
pub struct Source {
    name: String,
    decoded: Box<dyn BufRead>,
    /// Called before each read that may block, so that the command can flush its earlier answers.
    before_waiting: Box<dyn FnMut() -> Result<(), Failure>>,
    text: String,
    cursor: usize,
    history: usize,
    /// The cursor's line, counted from 1.
    line: usize,
    /// How much of the first line in `text` has been dropped.
    dropped: usize,
    /// The places in the current castle that an error may name after their text has been dropped.
    pinned: Vec<Location>,
    /// Whether the text is known to be numbers. A drawing stays as typed, so that it keeps its widths.
    is_numbers: bool,
}

impl Source {
    pub fn new(
        name: &str,
        bytes: impl Read + 'static,
        before_waiting: impl FnMut() -> Result<(), Failure> + 'static,
    ) -> Self {
        // `chain` prevents a read after the end, which would need a second Ctrl-D on a terminal.
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .build_with_buffer(bytes.chain(io::empty()), vec![0; 30_000])
            .expect("the buffer holds a character");
        Self {
            name: printable(name),
            decoded: Box::new(BufReader::with_capacity(1 << 16, decoded)),
            before_waiting: Box::new(before_waiting),
            text: String::new(),
            cursor: 0,
            history: HISTORY,
            line: 1,
            dropped: 0,
            pinned: Vec::new(),
            is_numbers: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says that the text is numbers, so that all of it is converted as [`append`] does.
    pub fn expect_numbers(&mut self) {
        let typed = std::mem::take(&mut self.text);
        self.is_numbers = true;
        append(&mut self.text, &typed, true);
    }

    /// Keeps less text for errors from now on, because a castle is too large to store.
    pub fn shorten_history(&mut self) {
        self.history = STREAMED_HISTORY;
    }

    /// The text that has arrived and is not consumed.
    pub fn unread(&self) -> &str {
        &self.text[self.cursor..]
    }

    /// The digits before the cursor together with the rest of their word, and the length of that rest.
    pub fn word_at_cursor(&self) -> (&str, usize) {
        let ends_word =
            |symbol| SEPARATORS.contains(&symbol) || LINE_ENDS.contains(&symbol) || symbol == '#';
        let start =
            self.text[..self.cursor].trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let rest = self.unread().find(ends_word).unwrap_or(self.unread().len());
        (&self.text[start.len()..self.cursor + rest], rest)
    }

    /// Waits until the rest of the line has arrived, or at least `enough` bytes of it.
    pub fn wait_for_line(&mut self, enough: usize) -> Result<(), Failure> {
        while self.unread().len() < enough && !self.unread().contains(LINE_ENDS) && self.fill()? {}
        Ok(())
    }

    /// Frees the text before the cursor, if that is most of the buffer. The cursor must be at the
    /// start of a line. This is cheaper than moving the whole history in `fill`.
    pub fn forget(&mut self) {
        self.pinned.clear();
        if self.cursor > self.unread().len() && !self.text[..self.cursor].ends_with('\r') {
            self.text.drain(..self.cursor);
            (self.cursor, self.dropped) = (0, 0);
        }
    }

    /// Moves the cursor so that `left` bytes remain unread. `place` is its new position.
    pub fn advance(&mut self, left: usize, place: Place) {
        (self.cursor, self.line) = (self.text.len() - left, place.line);
    }

    /// Waits until there is unread text for `tokenizer`. Returns `false` at the end of the file.
    pub fn has_text_for(&mut self, mut tokenizer: Tokenizer) -> Result<bool, Failure> {
        if !self.unread().is_empty() {
            return Ok(true);
        }
        // A space shows whether this copy of the tokenizer is inside a number.
        let end = tokenizer.place().column;
        if let Ok(Some(Token::Number(_, start))) = tokenizer.feed(&mut &b" "[..], false)
            && end - start.column > MAX_DIGITS
        {
            return Err(Diagnostic::new("this number does not end").at(self.locate(start)).into());
        }
        self.fill()
    }

    /// Waits for more text, and appends it. Returns `false` at the end of the file.
    pub fn fill(&mut self) -> Result<bool, Failure> {
        (self.before_waiting)()?;
        let bytes =
            self.decoded.fill_buf().map_err(|error| Failure::unreadable(&self.name, &error))?;
        let (len, chunk) =
            (bytes.len(), str::from_utf8(bytes).expect("the decoder writes whole characters"));
        if len == 0 {
            let lacks_line_end = !self.text.is_empty() && !self.text.ends_with(LINE_ENDS);
            if lacks_line_end {
                self.text.push('\n');
            }
            return Ok(lacks_line_end);
        }
        // Nothing is dropped at the end of the file, since an error may be about to quote it.
        if self.cursor > 2 * self.history {
            let cut = (self.cursor - self.history..=self.cursor)
                .find(|&cut| self.text.is_char_boundary(cut));
            let old = self.text.drain(..cut.unwrap_or_default());
            let (len, line_end) = (old.as_str().len(), old.as_str().rfind(LINE_ENDS));
            self.dropped = line_end.map_or(self.dropped + len, |end| len - end - 1);
            self.cursor -= len;
        }
        append(&mut self.text, chunk, self.is_numbers);
        self.decoded.consume(len);
        Ok(true)
    }

    /// The buffered part of a line at or before the cursor.
    pub fn quote(&self, line: usize) -> Option<&str> {
        let lines_back = self.line.checked_sub(line)?;
        let starts = self.text[..self.cursor].rmatch_indices(LINE_ENDS).map(|(end, _)| end + 1);
        // A CRLF ends one line, at its CR.
        let starts = starts.filter(|&start| !self.text[..start].ends_with("\r\n"));
        let rest = &self.text[starts.chain([0]).nth(lines_back)?..];
        let is_after_cr = self.text[..self.text.len() - rest.len()].ends_with('\r');
        rest.strip_prefix('\n').filter(|_| is_after_cr).unwrap_or(rest).split(LINE_ENDS).next()
    }

    /// Keeps a place's line for [`locate`](Self::locate), until [`forget`](Self::forget).
    pub fn pin(&mut self, place: Place) {
        if self.pinned.iter().all(|pinned| pinned.place != place) {
            self.pinned.push(self.locate(place));
        }
    }

    /// The location of a place at or before the cursor, with its line for an error message.
    pub fn locate(&self, place: Place) -> Location {
        let dropped = if self.quote(place.line - 1).is_none() { self.dropped } else { 0 };
        let offset = (place.column - 1).checked_sub(dropped);
        let excerpt = self.quote(place.line).zip(offset);
        let excerpt = excerpt.map(|(line, offset)| Excerpt {
            line: line.chars().take(offset + QUOTED).collect(),
            offset,
        });
        let pinned = || self.pinned.iter().find(|pinned| pinned.place == place)?.excerpt.clone();
        Location { file: self.name.clone(), place, excerpt: excerpt.or_else(pinned) }
    }
}

/// The lines of a text, which end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Among numbers, this applies [`to_ascii`], and takes a spreadsheet's double quotes for spaces.
fn append(text: &mut String, chunk: &str, is_numbers: bool) {
    if is_numbers && (!chunk.is_ascii() || chunk.contains('"')) {
        text.extend(chunk.chars().map(|symbol| if symbol == '"' { ' ' } else { to_ascii(symbol) }));
    } else {
        *text += chunk;
    }
}

/// Replaces the characters that web pages and input methods use for spaces, digits and commas.
pub fn to_ascii(symbol: char) -> char {
    match symbol {
        '\u{A0}' | '\u{2000}'..='\u{200D}' | '\u{202F}' | '\u{2060}' | '\u{3000}' | '\u{FEFF}' => {
            ' '
        }
        '０'..='９' => char::from_digit(u32::from(symbol) - u32::from('０'), 10).unwrap_or('?'),
        '，' | '、' => ',',
        '；' => ';',
        _ => symbol,
    }
}
