//! Any bytes: the reader's two paths agree, and the host agrees with the core.
#![no_main]

use castle::{HeaderOrder, Plan, Solver};
use castle_cli::input::Options;
use castle_cli::model::judge::Judge;
use castle_tests::input::floor;
use castle_tests::solve::transcript;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let order = if choice & 1 == 0 { HeaderOrder::WidthFirst } else { HeaderOrder::HeightFirst };
    let chunks = text.chunks(usize::from(choice / 8) * 3 + 1);
    assert_eq!(transcript(chunks, order, false), transcript([text], order, true));

    let judge = (choice & 2 == 0).then_some(Judge::Usaco);
    let options = Options { judge, lenient: choice & 4 == 0, ..Options::default() };
    let found = floor(text, options);
    floor(text, Options { no_header: true, ..options });
    let mut plan = Plan::new();
    // The host alone decodes Unicode, and without a judge it may take the other order.
    if plan.parse(text).is_ok() && text.is_ascii() && judge.is_some() {
        assert_eq!(found.expect("the core takes it").flood(|map| map.answer()), plan.finish());
    } else if judge.is_some()
        && !options.lenient
        && text.iter().all(|byte| b"0123456789 ,\r\n".contains(byte))
    {
        assert!(found.is_none_or(|floor| castle::Plan::LIMIT.check(floor.size()).is_err()));
    }
});
