//! Where a plan keeps its cells: in its own array, or in the caller's slice.

use crate::scale::Word;
use crate::slot::Slot;
use crate::{Limit, Scale, Size, SolveError};

/// The memory of a [`PlanIn`](super::PlanIn). Use it as a bound, for code that takes any plan.
///
/// It is sealed: the memory is a [`PlanOf`](super::PlanOf)'s array or a
/// [`SlicePlan`](super::SlicePlan)'s slice.
pub trait Storage {
    /// The width of the plan's slots.
    type Scale: Scale;
    #[doc(hidden)]
    const SEAL: Seal;

    // These take no `self`, so that importing the trait adds no methods to a user's slices.
    /// Checks that a castle has cells, and fits.
    #[doc(hidden)]
    fn check(memory: &Self, size: Size) -> Result<(), SolveError>;
    #[doc(hidden)]
    fn slots(memory: &Self) -> &[SlotOf<Self>];
    #[doc(hidden)]
    fn slots_mut(memory: &mut Self) -> &mut [SlotOf<Self>];
}

/// Not exported, so no other crate can implement [`Storage`].
pub struct Seal;

pub(super) type SlotOf<M> = <<M as Storage>::Scale as Scale>::Count;

#[derive(Clone)]
pub struct Array<const W: usize, const H: usize, S: Scale>([[S::Count; W]; H]);

impl<const W: usize, const H: usize, S: Scale> Array<W, H, S> {
    pub(super) const LIMIT: Limit = Limit::of(W, H);

    pub(super) const ZEROS: Self = {
        let fits = Self::LIMIT.0.cells() <= S::Count::MAX_CELLS as u64;
        assert!(fits, "too many cells for this Scale");
        Self([[S::Count::ZERO; W]; H])
    };
}

impl<const W: usize, const H: usize, S: Scale> Storage for Array<W, H, S> {
    type Scale = S;
    const SEAL: Seal = Seal;

    fn check(_: &Self, size: Size) -> Result<(), SolveError> {
        Self::LIMIT.check(size)
    }

    fn slots(array: &Self) -> &[S::Count] {
        array.0.as_flattened()
    }

    fn slots_mut(array: &mut Self) -> &mut [S::Count] {
        array.0.as_flattened_mut()
    }
}

impl<T: Slot> Storage for &mut [T] {
    type Scale = T::Scale;
    const SEAL: Seal = Seal;

    fn check(slice: &Self, size: Size) -> Result<(), SolveError> {
        let capacity = u32::truncated(slice.len().min(T::MAX_CELLS.as_usize()));
        // With 16-bit slots, avoid a 64-bit multiplication: a Cortex-M0 needs a routine for it.
        let clamp = |length: u32| length.min(u16::MAX.into());
        let cells =
            if T::IS_WIDE { size.cells() } else { (clamp(size.width) * clamp(size.height)).into() };
        if (1..=capacity.into()).contains(&cells) {
            Ok(())
        } else {
            Err(SolveError::DoesNotFit { capacity })
        }
    }

    fn slots(slice: &Self) -> &[T] {
        slice
    }

    fn slots_mut(slice: &mut Self) -> &mut [T] {
        slice
    }
}
