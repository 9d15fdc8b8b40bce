use castle_tests::{board::*, shapes::*, trace};
fn main() {
    let which = std::env::args().nth(1).unwrap();
    for board in [MICROBIT, HIFIVE1, UNO] {
        if !which.contains(board.name) {
            continue;
        }
        let image = board.build();
        let grids = BENCHMARK.map(|s| s.grid(50, 50, 0));
        let t = std::time::Instant::now();
        let (costs, stack) = trace::measure(&board, &image, &grids);
        println!(
            "{} flash {} ram {} stack {stack} {:?}",
            board.name,
            image.flash,
            image.static_ram,
            t.elapsed()
        );
        for (s, c) in BENCHMARK.iter().zip(costs) {
            println!(
                "{:10} {} {} {}",
                s.name,
                c.reading as f64 / 2500.,
                c.solving as f64 / 2500.,
                c.backlog
            );
        }
    }
}
