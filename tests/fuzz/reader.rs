//! Any bytes: the reader's two paths agree, and the host agrees with the core.
#![no_main]

use castle::HeaderOrder;
use castle_cli::input::Options;
use castle_cli::model::judge::Judge;
use castle_tests::input::{expect_agreement_with_the_core, floor};
use castle_tests::solve::transcript;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_first() else { return };
    let order = if choice & 1 == 0 { HeaderOrder::WidthFirst } else { HeaderOrder::HeightFirst };
    let chunks = text.chunks(usize::from(choice / 8) * 3 + 1);
    assert_eq!(transcript(chunks, order, false), transcript([text], order, true));

    let judge = (choice & 2 == 0).then_some(Judge::Usaco);
    let options = Options { judge, lenient: choice & 4 == 0, ..Options::default() };
    floor(text, options);
    floor(text, Options { no_header: true, ..options });
    expect_agreement_with_the_core(text);
});
