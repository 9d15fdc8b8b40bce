//! One reading of a castle's cells, in one header order.

use castle::{Cause, Event, Place, ReadError, ReaderOf, Sink};

use super::source::{Source, is_line_end};
use super::{advice, drawing};
use crate::diagnostic::{Diagnostic, Location};
use crate::floor::{Floor, MAX_SIDE, index_of};

/// Reads `text` up to the next event or error, and gives the bytes used as well. No text means the
/// end of the file.
pub fn step<const W: usize>(
    reader: &mut ReaderOf<W>,
    text: &[u8],
    sink: &mut impl Sink,
) -> (usize, Result<Option<Event>, Stop>) {
    let (mut rest, mut now) = (text, reader.place());
    let event = if text.is_empty() {
        reader.end(sink)
    } else {
        reader.feed(&mut rest, sink).inspect_err(|_| now = reader.place())
    };
    (text.len() - rest.len(), event.map_err(|error| Stop { error, now }))
}

/// An error, and the place of the byte that revealed it.
pub struct Stop {
    error: ReadError,
    now: Place,
}

impl Stop {
    /// That byte is `ahead` bytes past the source's cursor.
    pub fn quote(&self, source: &Source, ahead: usize) -> Fault {
        let ReadError { place, cause, .. } = self.error;
        let character = source.character_at(place, ahead, self.now);
        Fault { cause, character, location: source.locate(place, ahead, self.now) }
    }
}

/// An error, quoted while its line is still at hand.
pub struct Fault {
    pub cause: Cause,
    character: Option<char>,
    pub location: Location,
}

impl Fault {
    pub fn explain(self, source: &Source) -> Diagnostic {
        // Above a fault in the numbers, a border of `#` is most likely just a comment.
        let is_stray = matches!(self.cause, Cause::StrayByte { .. });
        let is_drawn =
            drawing::has_border(if is_stray { source.in_view() } else { source.unread() });
        let error = advice::explain(self.cause, self.character, self.location);
        if is_drawn { error.help(advice::DRAWING_WITH_NUMBERS) } else { error }
    }
}

/// How a reading has gone.
#[derive(Default)]
pub struct Record {
    /// The first missing or one-sided wall.
    pub first: Option<Fault>,
    pub mended: u64,
    /// A fault that cannot be mended.
    pub fatal: Option<Fault>,
    pub done: bool,
}

impl Record {
    /// Reads `text`, which starts at the source's cursor, as [`step`] does. With `go_on` it also
    /// reads past walls that need mending.
    pub fn read<const W: usize>(
        &mut self,
        reader: &mut ReaderOf<W>,
        text: &[u8],
        sink: &mut impl Sink,
        go_on: bool,
        source: &Source,
    ) -> usize {
        let mut used = 0;
        loop {
            let (more, event) = step(reader, &text[used..], sink);
            used += more;
            match (event, reader.mend()) {
                (Ok(event), _) => self.done = event == Some(Event::Castle),
                (Err(stop), 0) => (self.fatal, self.done) = (Some(stop.quote(source, used)), true),
                (Err(stop), walls) => {
                    self.first.get_or_insert_with(|| stop.quote(source, used));
                    self.mended += u64::from(walls);
                    if go_on {
                        continue;
                    }
                }
            }
            return used;
        }
    }
}

/// The reading with the header's two numbers swapped.
pub struct Rival {
    reader: ReaderOf<MAX_SIDE>,
    pub floor: Floor,
    pub record: Record,
    /// Whether the order is open, and each line so far has held one row or no cell.
    lines_fit: bool,
    on_header_line: bool,
    cells_before_line: usize,
}

impl Rival {
    /// Forks a reader that has just read a header. `None` if the castle is too large to store.
    pub fn of<const W: usize>(first: &ReaderOf<W>, order_is_open: bool) -> Option<Self> {
        let mut floor = Floor::empty();
        let reader = first.fork_transposed(&mut floor).ok()?;
        Some(Self {
            on_header_line: reader.place().column > 1,
            lines_fit: order_is_open,
            cells_before_line: 0,
            record: Record::default(),
            reader,
            floor,
        })
    }

    /// Reads `text`, which has no line end but perhaps its last byte.
    pub fn read(&mut self, text: &[u8], source: &Source) {
        self.record.read(&mut self.reader, text, &mut self.floor, true, source);
        if self.record.fatal.is_none() && text.last().is_none_or(|&byte| is_line_end(byte)) {
            let size = self.floor.size();
            let all = (size.width * size.height) as usize;
            let cells = self.reader.cell().map_or(all, |next| index_of(size, next));
            let on_line = cells - std::mem::replace(&mut self.cells_before_line, cells);
            self.lines_fit &=
                on_line == 0 || on_line == size.width as usize && !self.on_header_line;
            self.on_header_line = false;
        }
    }

    /// Whether this reading may yet be the one to use, or the one to suggest.
    pub fn is_in_the_running(&self) -> bool {
        self.lines_fit || self.record.first.is_none()
    }

    pub fn lines_are_its_rows(&self) -> bool {
        self.lines_fit && self.cells_before_line > 0
    }
}
