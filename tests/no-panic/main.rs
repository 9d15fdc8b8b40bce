//! Links the core for a Cortex-M0 with a panic handler that cannot link. It is never run.
//!
//! The optimiser drops the handler only if it proves that nothing can reach it. Every argument and
//! every state is hidden from it, so the proof holds for any input and even for damaged tables.
#![no_std]
#![no_main]

use core::hint::black_box;

use castle::protocol::Server;
use castle::{
    Flood, HeaderOrder, Plan, PlanIn, PlanOf, Position, RawPlan, Reader, Side, Sink, Size,
    SlicePlan, Solver, Storage, Sweep, SweepOf, Tokenizer, Wall, Walls, Wide,
};
use embedded_io::{ErrorKind, ErrorType, Read, Write};

fn any_size() -> Size {
    black_box(Size::new(0, 0))
}

fn any_text() -> &'static [u8] {
    black_box(&[])
}

/// Returns any count or error, even one that `embedded-io` forbids.
struct AnyUart;

impl ErrorType for AnyUart {
    type Error = ErrorKind;
}

impl Read for AnyUart {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(buffer).len()))
    }
}

impl Write for AnyUart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(bytes).len()))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}

fn exercise(solver: impl Solver) {
    let mut solver = black_box(solver);
    black_box(solver.start(any_size()).is_ok());
    black_box(black_box(&mut solver).push_row(black_box(&[Walls::NONE][..])).is_ok());
    black_box(black_box(&mut solver).finish().ok());
    black_box(black_box(&mut solver).finish_step().ok());

    let mut reader = Reader::new();
    black_box(&mut reader).reset(black_box(HeaderOrder::WidthFirst));
    black_box(black_box(&mut reader).feed(&mut any_text(), &mut solver).is_ok());
    black_box(black_box(&mut reader).end(&mut solver).is_ok());

    let mut tokenizer = black_box(Tokenizer::new());
    black_box(black_box(&mut tokenizer).feed_cells(&mut any_text(), black_box(&mut [0; 1][..])));
    black_box(black_box(&mut tokenizer).feed(&mut any_text(), black_box(true)).ok());

    let mut server = Server::<_>::new(solver);
    if let Some(reply) = black_box(black_box(&mut server).receive(black_box(0))) {
        reply.write(black_box(""), |byte| _ = black_box(byte));
    }
    black_box(server.status());
    black_box(black_box(&mut server).solver_mut());
    black_box(black_box(&mut server).serve(&mut AnyUart, black_box("")).is_ok());
    black_box(black_box(&mut server).serve_next(&mut AnyUart, black_box("")).is_ok());
}

fn exercise_plan(mut plan: PlanIn<impl Storage>) {
    let cell = black_box(Position::new(0, 0));
    let wall = Wall { cell, side: black_box(Side::West) };
    black_box(black_box(&mut plan).reset(any_size()).is_ok());
    black_box(black_box(&mut plan).load(any_size(), any_text()).is_ok());
    black_box(black_box(&mut plan).load_lenient(any_size(), any_text()).ok());
    black_box(black_box(&mut plan).push_row(black_box(&[Walls::NONE][..])).is_ok());
    black_box(black_box(&mut plan).push_numbers(any_text()).is_ok());
    black_box(black_box(&plan).cells().last());
    black_box(any_size().packed_len());
    black_box(black_box(&plan).pack(black_box(&mut [0; 1][..])).ok());
    black_box(black_box(&mut plan).unpack(any_text()).is_ok());
    black_box(black_box(&plan) == black_box(&plan));
    black_box(black_box(&mut plan).add_wall(wall).is_ok());
    black_box(black_box(&mut plan).remove_wall(wall).is_ok());
    black_box(black_box(&plan).walls(cell));
    black_box(black_box(&mut plan).flood_step().ok());
    black_box(black_box(&plan).room_map());
    if let Ok(map) = black_box(black_box(&mut plan).flood()) {
        black_box((map.room_at(cell), map.rooms().last(), map.walls(cell)));
        black_box((map.connected(cell, black_box(cell)), map.merged_by(wall.canonical())));
    }
}

fn exercise_raw_plan() {
    let (mut words, mut flood) = ([0_u16; 1], Flood::NEW);
    let Ok(mut plan) = RawPlan::new(black_box(&mut words[..]), any_size()) else { return };
    let wall = black_box(Wall::new(0, 0, Side::West));
    black_box(plan.set_wall(wall, black_box(true)).is_ok());
    black_box(plan.flood(black_box(&mut flood)).is_ok());
    black_box(plan.flood_step(black_box(&mut flood)).is_ok());
    black_box((plan.walls(wall.cell), plan.room_at(wall.cell), black_box(&flood).answer()));
}

// SAFETY: nothing else has the linker's name for the entry point.
#[unsafe(no_mangle)]
extern "C" fn _start() {
    exercise(Plan::new());
    exercise(Sweep::new());
    exercise(PlanOf::<50, 50, Wide>::new());
    exercise(SweepOf::<50, 50, Wide>::new());
    black_box(black_box(&mut Plan::new()).parse(any_text()).is_ok());
    black_box(black_box(&mut Sweep::new()).push_numbers(any_text()).is_ok());
    black_box(
        black_box(&mut Sweep::new())
            .push_numbers_lenient(black_box(&mut [0; 1][..]), |_, _| ())
            .is_ok(),
    );
    exercise_plan(Plan::new());
    exercise_plan(SlicePlan::new(black_box(&mut [0_u16; 1][..])));
    exercise_plan(SlicePlan::new(black_box(&mut [0_u32; 1][..])));
    exercise_raw_plan();
    if cfg!(feature = "canary") {
        black_box(any_text()[0]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: the function does not exist, so a program that could call it does not link.
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
