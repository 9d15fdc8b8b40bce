//! The explicit stack of the flood fill.

use super::wide;
use crate::slot::Slot;

/// The cells of one room that are reached, but whose neighbours are not yet examined.
///
/// It is a linked list through those cells' own marks, which hold no room label yet. So it
/// takes no memory and cannot overflow. The room's root ends the list.
///
/// ```text
/// top ─▶ cell 12 ─▶ cell 7 ─▶ cell 3 ─▶ root
/// ```
pub(super) struct Stack {
    pub top: usize,
    pub root: usize,
}

impl Stack {
    /// An empty stack, for the room that starts at the unreached cell `root`.
    pub fn new<T: Slot>(slots: &mut [T], root: usize) -> Option<Self> {
        // Mark the root as reached, so that it is never pushed. Any value other than `root` will do.
        // The room's size replaces it when the room is filled.
        slots.get_mut(root)?.set_mark(root ^ 1);
        Some(Self { top: root, root })
    }

    /// Pushes a neighbour, if no wall is in the way (`is_open`) and it has not been reached yet.
    pub fn push<T: Slot>(&mut self, slots: &mut [T], cell: usize, is_open: bool) {
        if T::IS_WIDE {
            wide::push(self, slots, cell, is_open);
        } else if is_open
            && let Some(slot) = slots.get_mut(cell)
            && slot.is_unreached(cell)
        {
            slot.set_mark(self.top);
            self.top = cell;
        }
    }

    /// Pops a cell, and labels it with the root.
    pub fn pop<T: Slot>(&mut self, slots: &mut [T]) -> Option<usize> {
        let cell = self.top;
        if cell == self.root {
            return None;
        }
        let slot = slots.get_mut(cell)?;
        self.top = slot.mark();
        slot.set_mark(self.root);
        Some(cell)
    }
}
