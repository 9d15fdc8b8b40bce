//! The loop of the two flood meters. What else a program links changes what the compiler inlines, so
//! this calls only `reset` and `add_wall`, as a robot's program would. For the same reason the flood is
//! called from `main` itself, and not through [`Meter::count`].
//!
//! A request is `L`, a width, a height and the rows, or else `X`, a cell's row and column from 0, and
//! the value of its east or south wall, which is toggled. The reply is a line of counts for that castle.
//! QEMU's UART is slow, so each byte of a row has the east and south walls of four cells, from bit 0 up.

use core::fmt::Write as _;

use castle::{Plan, Side, Size, Wall};
use embedded_hal_nb::serial::Write;
use static_cell::ConstStaticCell;

use crate::rig::{self, Meter, next};

static PLAN: ConstStaticCell<Plan> = ConstStaticCell::new(Plan::new());

/// `flood` returns the number of its steps, the instructions in the longest, and those in all.
pub fn serve(flood: impl Fn(&mut Plan, &Meter) -> [u32; 3]) -> ! {
    let (mut tx, meter) = rig::start();
    let tx: &mut dyn Write<Error = _> = &mut tx;
    let (plan, mut size, mut cells) = (PLAN.take(), Size::new(0, 0), [[0_u8; 50]; 50]);
    writeln!(tx, "ready").unwrap();
    loop {
        if next() == b'L' {
            size = Size::new(next().into(), next().into());
            for row in &mut cells[..size.height as usize] {
                for four in row[..size.width as usize].chunks_mut(4) {
                    let packed = next();
                    for (index, cell) in four.iter_mut().enumerate() {
                        *cell = (packed >> (2 * index) & 3) << 2;
                    }
                }
            }
        } else {
            let cell = &mut cells[usize::from(next())][usize::from(next())];
            *cell ^= next();
        }
        plan.reset(size).unwrap();
        for cell in size.positions() {
            let number = cells[cell.row as usize - 1][cell.column as usize - 1];
            for side in
                [Side::East, Side::South].into_iter().filter(|&side| number & side as u8 != 0)
            {
                plan.add_wall(Wall { cell, side }).unwrap();
            }
        }
        let [steps, longest, total] = flood(plan, &meter);
        writeln!(tx, "{steps} {longest} {total}").unwrap();
    }
}
