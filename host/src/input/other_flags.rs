//! Tries a castle's numbers under other flags, and names the flags that would read them.

use castle::HeaderOrder;

use super::numbers::Numbers;
use super::options::{Bits, Options};
use super::reading::{Reading, passes};
use crate::model::floor::Floor;
use crate::model::judge::Judge;

/// Advice on the smallest change of flags with which the numbers are a valid castle.
pub fn fewest_that_pass(numbers: &Numbers, given: Options) -> Option<String> {
    // A castle with no header is alone in its file.
    let may_apply = |options: &Options| !options.no_header || numbers.castle == 1;
    alternatives(given, numbers)
        .into_iter()
        .filter(|options| may_apply(options) && passes(numbers, *options))
        .map(|options| changes(given, options))
        .min_by_key(Vec::len)
        .map(|changes| changes.join("; and "))
}

/// Advice on the other header order, if fewer than `walls` walls would then need mending.
pub fn order_that_mends_less(reading: &Reading<'_>, bits: Bits, walls: u32) -> Option<String> {
    let order = judge_with_other_order(reading.order?).header_order();
    let other = Reading::in_order(reading.numbers, Some(order), bits);
    let (_, fewer) = Floor::mend(other.size, &other.cells).ok()?;
    (fewer < walls)
        .then(|| format!("the walls to mend would drop to {fewer} if {}", advice_on(order)))
}

/// Advice on the header order that `judge` does not have.
pub fn advice_on_other_order(judge: Judge) -> String {
    format!("if {}", advice_on(judge_with_other_order(judge.header_order()).header_order()))
}

/// Every combination of the two header orders, a header or none, and the orders of bits, likeliest first.
fn alternatives(given: Options, numbers: &Numbers) -> Vec<Options> {
    let other_judge = judge_with_other_order(given.judge.unwrap_or_default().header_order());
    let mut orders = [&[given.bits][..], &Bits::KNOWN].concat();
    // Among fewer than 16 numbers, a typo often fits some rare order.
    orders.extend(Bits::all().filter(|bits| numbers.count() >= 16 && !Bits::KNOWN.contains(bits)));
    let mut alternatives = Vec::new();
    for no_header in [given.no_header, !given.no_header] {
        for judge in [given.judge, Some(other_judge)] {
            for &bits in &orders {
                alternatives.push(Options { judge, no_header, bits, ..given });
            }
        }
    }
    alternatives
}

/// A piece of advice for each flag that differs.
fn changes(given: Options, wanted: Options) -> Vec<String> {
    let mut changes = Vec::new();
    match (given.no_header, wanted.no_header) {
        (true, false) => {
            changes.push("the first numbers are a header: leave out --no-header".into());
        }
        (false, true) => {
            changes.push("the numbers are rows with no header: pass --no-header".into());
        }
        _ => {}
    }
    if wanted.judge != given.judge {
        changes.push(advice_on(wanted.judge.unwrap_or_default().header_order()).into());
    }
    if wanted.bits != given.bits {
        let bits @ Bits([one, two, four, eight]) = wanted.bits;
        changes.push(format!(
            "1 is {one}, 2 is {two}, 4 is {four} and 8 is {eight}: pass --bits {bits}"
        ));
    }
    changes
}

fn judge_with_other_order(order: HeaderOrder) -> Judge {
    match order {
        HeaderOrder::WidthFirst => Judge::Ioi,
        HeaderOrder::HeightFirst => Judge::Usaco,
    }
}

fn advice_on(order: HeaderOrder) -> &'static str {
    match order {
        HeaderOrder::WidthFirst => "the header has the width first: pass --judge usaco or baekjoon",
        HeaderOrder::HeightFirst => "the header has the height first: pass --judge ioi or poj",
    }
}
