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
    pub fn new(root: usize) -> Self {
        Self { top: root, root }
    }

    pub fn is_empty(&self) -> bool {
        self.top == self.root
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

    /// Pops a cell from a stack that is not empty, labels it with the root, and counts it in the
    /// root's mark. So the root counts as reached before any of its neighbours can push it.
    pub fn pop<T: Slot>(&mut self, slots: &mut [T]) -> Option<usize> {
        let cell = self.top;
        let slot = slots.get_mut(cell)?;
        self.top = slot.mark();
        slot.set_mark(self.root);
        slots.get_mut(self.root)?.increment_mark();
        Some(cell)
    }

    /// The number of cells in the room so far.
    pub fn room_size<T: Slot>(&self, slots: &[T]) -> Option<usize> {
        Some(slots.get(self.root)?.room_size(self.root))
    }
}
