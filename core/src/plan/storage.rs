//! Where a plan keeps its cells: in its own array, or in the caller's slice.

use crate::scale::{Widths, Word};
use crate::slot::Slot;
use crate::{Compact, Limit, Scale, Size, SolveError};

/// The memory of a [`PlanIn`](super::PlanIn). Use it as a bound, for code that takes any plan.
///
/// It is sealed: the memory is a [`PlanOf`](super::PlanOf)'s array or a
/// [`SlicePlan`](super::SlicePlan)'s slice.
pub trait Storage: Slots {}

impl<M: Slots> Storage for M {}

/// Not exported, which seals [`Storage`].
pub trait Slots {
    type Scale: Scale;
    /// Checks that a castle has cells, and fits.
    fn check(&self, size: Size) -> Result<(), SolveError>;
    fn slots(&self) -> &[SlotOf<Self>];
    fn slots_mut(&mut self) -> &mut [SlotOf<Self>];
}

pub(super) type SlotOf<M> = <<M as Slots>::Scale as Widths>::Count;

#[derive(Clone)]
pub struct Array<const W: usize, const H: usize, S: Scale>([[S::Count; W]; H]);

impl<const W: usize, const H: usize, S: Scale> Array<W, H, S> {
    pub(super) const LIMIT: Limit = Limit::of(W, H);

    pub(super) const ZEROS: Self = {
        let fits = Self::LIMIT.0.cells() <= S::Count::MAX_CELLS as u64;
        assert!(fits, "too many cells for this Scale");
        assert!(S::Count::BITS <= usize::BITS, "this Scale needs a wider usize");
        Self([[S::Count::ZERO; W]; H])
    };
}

impl<const W: usize, const H: usize, S: Scale> Slots for Array<W, H, S> {
    type Scale = S;

    fn check(&self, size: Size) -> Result<(), SolveError> {
        Self::LIMIT.check(size)
    }

    fn slots(&self) -> &[S::Count] {
        self.0.as_flattened()
    }

    fn slots_mut(&mut self) -> &mut [S::Count] {
        self.0.as_flattened_mut()
    }
}

/// The integers that a slice can be made of. Not exported.
pub trait SliceWord: Word {
    type Scale: Scale<Count = Self>;
}

impl SliceWord for u16 {
    type Scale = Compact;
}

#[cfg(not(target_pointer_width = "16"))]
impl SliceWord for u32 {
    type Scale = crate::Wide;
}

impl<T: SliceWord> Slots for &mut [T] {
    type Scale = T::Scale;

    fn check(&self, size: Size) -> Result<(), SolveError> {
        let capacity = u32::truncated(self.len().min(T::MAX_CELLS.as_usize()));
        let fits = (1..=capacity.into()).contains(&size.cells());
        if fits { Ok(()) } else { Err(SolveError::DoesNotFit { capacity }) }
    }

    fn slots(&self) -> &[T] {
        self
    }

    fn slots_mut(&mut self) -> &mut [T] {
        self
    }
}
