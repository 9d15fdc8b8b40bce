//! A file as the core wants it: decoded, in chunks, with enough kept to quote a line.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use castle::Place;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::console::Console;
use crate::diagnostic::{Diagnostic, Excerpt, Failure, Location, printable};

const CHUNK: usize = 1 << 16;
/// Bytes kept behind the cursor.
const HISTORY: usize = 1 << 12;

pub struct Source {
    name: String,
    bytes: Box<dyn Read>,
    /// Decoded text up to `end`, then the `pending` first bytes of a character, then free space.
    buffer: Vec<u8>,
    cursor: usize,
    end: usize,
    pending: usize,
    exhausted: bool,
}

impl Source {
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self {
            name: printable(name),
            bytes: Box::new(decoded),
            buffer: Vec::new(),
            cursor: 0,
            end: 0,
            pending: 0,
            exhausted: false,
        }
    }

    /// Opens a file, or standard input for `-`. A terminal is told to type what is `expected`.
    pub fn open(path: &Path, expected: &str, console: &mut Console) -> Result<Self, Failure> {
        if path != Path::new("-") {
            let name = path.to_string_lossy();
            let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
            return Ok(Self::new(&name, file));
        }
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console.note(&Diagnostic::new(format_args!("type {expected}; {end} ends the input")));
        }
        Ok(Self::new("<stdin>", io::stdin()))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text that has arrived and is not consumed.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.cursor..self.end]
    }

    /// All the text at hand, on both sides of the cursor.
    pub fn in_view(&self) -> &[u8] {
        &self.buffer[..self.end]
    }

    pub fn consume(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Waits for more text to add to the unread. `false` at the end of the file.
    pub fn fill(&mut self, console: &mut Console) -> Result<bool, Failure> {
        if let Some(old @ 1..) = self.cursor.checked_sub(HISTORY) {
            self.buffer.copy_within(old..self.end + self.pending, 0);
            (self.cursor, self.end) = (HISTORY, self.end - old);
        }
        let had = self.end;
        while self.end == had && !self.exhausted {
            console.out.flush()?;
            let filled = self.end + self.pending;
            self.buffer.resize(self.buffer.len().max(filled + CHUNK), 0);
            let read = match self.bytes.read(&mut self.buffer[filled..filled + CHUNK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                result => result.map_err(|error| unreadable(&self.name, &error))?,
            };
            self.exhausted = read == 0;
            self.fold_unicode(filled + read);
        }
        Ok(self.end > had)
    }

    /// Moves `end` over raw bytes up to `filled`, and turns look-alikes into ASCII on the way.
    fn fold_unicode(&mut self, filled: usize) {
        let raw = &self.buffer[self.end..filled];
        if raw.is_ascii() {
            (self.end, self.pending) = (filled, 0);
            return;
        }
        let (mut folded, mut pending) = (Vec::with_capacity(raw.len()), 0);
        for chunk in raw.utf8_chunks() {
            folded.extend(chunk.valid().chars().map(to_ascii).collect::<String>().bytes());
            folded.extend(chunk.invalid());
            pending = if self.exhausted { 0 } else { chunk.invalid().len() };
        }
        self.buffer[self.end..][..folded.len()].copy_from_slice(&folded);
        (self.end, self.pending) = (self.end + folded.len() - pending, pending);
    }

    /// The line that ends `ahead` bytes past the cursor, or as much of its end as is kept.
    pub fn line_before(&self, ahead: usize) -> &[u8] {
        let before = &self.buffer[..self.cursor + ahead];
        before.rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default()
    }

    /// Quotes `place`, given that the byte `ahead` bytes past the cursor is at `now`.
    pub fn locate(&self, place: Place, ahead: usize, now: Place) -> Location {
        let excerpt = self.offset_of(place, self.cursor + ahead, now).map(|offset| {
            let (before, rest) = self.in_view().split_at(offset);
            let before = &before[offset.saturating_sub(Excerpt::CONTEXT)..];
            let rest = &rest[..rest.len().min(Excerpt::CONTEXT)];
            let [before, rest] = [
                before.rsplit(|&byte| is_line_end(byte)).next(),
                rest.split(|&byte| is_line_end(byte)).next(),
            ]
            .map(|text| String::from_utf8_lossy(text.unwrap_or_default()));
            Excerpt::new(&before, &rest)
        });
        Location { file: self.name.clone(), place, excerpt }
    }

    /// The character at `place`, found as `locate` finds it.
    pub fn character_at(&self, place: Place, ahead: usize, now: Place) -> Option<char> {
        let rest = &self.in_view()[self.offset_of(place, self.cursor + ahead, now)?..];
        rest[..rest.len().min(4)].utf8_chunks().next()?.valid().chars().next()
    }

    fn offset_of(&self, place: Place, offset: usize, now: Place) -> Option<usize> {
        if place.line == now.line {
            return offset.checked_sub(now.column.checked_sub(place.column)?);
        }
        let mut before = &self.buffer[..offset];
        for _ in place.line..now.line {
            let line_end = before.iter().rposition(|&byte| is_line_end(byte))?;
            let is_crlf = before[..=line_end].ends_with(b"\r\n");
            before = &before[..line_end - usize::from(is_crlf)];
        }
        // A fault that shows only on a later line is at its line's last number.
        let start = before.iter().rposition(|&byte| is_line_end(byte)).map_or(0, |end| end + 1);
        let numbers = before[start..].split(|&byte| byte == b'#').next()?;
        let last_digit = numbers.iter().rposition(u8::is_ascii_digit)?;
        let gap = numbers[..last_digit].iter().rposition(|byte| !byte.is_ascii_digit());
        Some(start + gap.map_or(0, |gap| gap + 1))
    }
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// What web pages and input methods put in place of spaces, digits and commas.
fn to_ascii(character: char) -> char {
    match character {
        '\u{A0}' | '\u{2000}'..='\u{200D}' | '\u{202F}' | '\u{2060}' | '\u{3000}' => ' ',
        '０'..='９' => {
            char::from_digit(u32::from(character) - u32::from('０'), 10).unwrap_or('?')
        }
        '，' | '、' => ',',
        '；' => ';',
        _ => character,
    }
}

fn unreadable(name: &str, error: &io::Error) -> Failure {
    Failure::Unreachable(Diagnostic::new(format_args!("cannot read {name}: {error}")))
}
