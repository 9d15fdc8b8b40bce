//! A drawing with any edits is refused, or is a castle that reads back from every form.
#![no_main]

use castle_cli::input::Options;
use castle_cli::output::form::Form;
use castle_tests::input::{converted, floor};
use castle_tests::shapes::BENCHMARK;

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Vec<(u8, u8, &str)>)| {
    let (shape, choice, edits) = input;
    let grid =
        BENCHMARK[1].grid(usize::from(shape % 4) + 1, usize::from(shape / 4 % 4) + 1, shape.into());
    let start = floor(grid.to_string().as_bytes(), Options::default()).expect("it is valid");
    let drawing = converted(&start, if choice & 1 == 0 { Form::Ascii } else { Form::Hash });

    let mut marks: Vec<char> = drawing.chars().collect();
    for (place, removed, inserted) in edits {
        let from = usize::from(place).min(marks.len());
        marks.splice(from..(from + usize::from(removed)).min(marks.len()), inserted.chars());
    }
    let options = Options { lenient: choice & 2 == 0, ..Options::default() };
    let Some(read) = floor(String::from_iter(marks).as_bytes(), options) else { return };
    for form in [Form::Numbers, Form::Ascii, Form::Hash] {
        let again =
            floor(converted(&read, form).as_bytes(), Options::default()).expect("it reads back");
        assert_eq!(again, read);
    }
});
