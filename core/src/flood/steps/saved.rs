//! A flood's progress as plain words, for the C library, which cannot keep a plan between calls.

use super::{Findings, Flood, Phase};

impl Flood<u16> {
    pub fn save(&self) -> [u16; 12] {
        let Self { phase, next, top, root, size, found } = *self;
        let Findings { rooms, largest, second_largest, merged, column, row, is_north } = found;
        let (phase, is_north) = (phase as u16, is_north.into());
        [
            phase,
            next,
            top,
            root,
            size,
            rooms,
            largest,
            second_largest,
            merged,
            column,
            row,
            is_north,
        ]
    }

    /// The inverse of `save`. An array of zeros gives a flood that has not begun.
    pub fn restore(saved: &[u16; 12]) -> Option<Self> {
        let [phase, next, top, root, size, found @ ..] = *saved;
        let [rooms, largest, second_largest, merged, column, row, is_north] = found;
        let phase = match phase {
            0 => Phase::Clear,
            1 => Phase::Fill,
            2 => Phase::Search,
            3 => Phase::Name,
            4 => Phase::Done,
            _ => return None,
        };
        let is_north = is_north != 0;
        let found = Findings { rooms, largest, second_largest, merged, column, row, is_north };
        Some(Self { phase, next, top, root, size, found })
    }
}
