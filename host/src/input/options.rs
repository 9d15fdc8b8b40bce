//! The flags that say how numbers are to be read.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use castle::Side::{self, East, North, South, West};

use crate::model::judge::Judge;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Use a judge's header order and output lines
    ///
    /// By default the output is usaco's. The header is read width first, unless the lengths of the
    /// lines and the walls show that the height comes first.
    #[arg(long, global = true, value_name = "NAME", ignore_case = true)]
    pub judge: Option<Judge>,
    /// Close the border, build each wall that only one of its cells declares, and take a stray mark
    /// in a drawing for a door
    #[arg(long, global = true)]
    pub lenient: bool,
    /// Read one castle with no header, and one row per line
    #[arg(long, global = true)]
    pub no_header: bool,
    /// The sides that the values 1, 2, 4 and 8 stand for
    #[arg(long, global = true, value_name = "ORDER", default_value_t)]
    pub bits: Bits,
}

/// The sides that are worth 1, 2, 4 and 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits(pub [Side; 4]);

impl Bits {
    pub const CONTEST: Self = Self(Side::ALL);
    /// The orders that occur in practice: the contest's, maze tools' and Codeforces'.
    pub const KNOWN: [Self; 3] =
        [Self::CONTEST, Self([North, East, South, West]), Self([West, South, East, North])];

    /// All 24 orders.
    pub fn all() -> impl Iterator<Item = Self> {
        let sides = |code: usize| [0, 2, 4, 6].map(|shift| Side::ALL[code >> shift & 3]);
        let has_each_side = |sides: &[Side; 4]| Side::ALL.iter().all(|side| sides.contains(side));
        (0..256).map(sides).filter(has_each_side).map(Self)
    }

    /// The contest's numbers for the same walls. A number above 15 stays above 15.
    pub fn to_contest(self, numbers: &[u8]) -> Cow<'_, [u8]> {
        let walls =
            |number: u8| (0..4).map(|bit| (number >> bit & 1) * self.0[bit] as u8).sum::<u8>();
        if self == Self::CONTEST {
            numbers.into()
        } else {
            numbers.iter().map(|&number| walls(number) | number & !15).collect()
        }
    }
}

impl Default for Bits {
    fn default() -> Self {
        Self::CONTEST
    }
}

impl FromStr for Bits {
    type Err = &'static str;

    fn from_str(order: &str) -> Result<Self, Self::Err> {
        let order = order.to_ascii_uppercase();
        let mut sides = Side::ALL;
        sides.sort_by_key(|side| order.find(side.letter()));
        let is_whole = Self(sides).to_string() == order;
        is_whole
            .then_some(Self(sides))
            .ok_or("give each of the letters W, N, E and S once, as in NESW")
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|side| side.letter().fmt(f))
    }
}
