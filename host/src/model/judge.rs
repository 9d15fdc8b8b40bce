//! How the judges that set this problem differ.

use castle::{Answer, HeaderOrder, Side, Wall};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Judge {
    /// Width first. Prints rooms, largest room, merged room and wall. Aliases: luogu, dmoj
    #[default]
    #[value(aliases = ["luogu", "dmoj"])]
    Usaco,
    /// Width first. Prints rooms, largest room and merged room. Alias: boj
    #[value(alias = "boj")]
    Baekjoon,
    /// Height first. Prints rooms, largest room and wall
    Ioi,
    /// Height first. Prints rooms and largest room. Alias: openjudge
    #[value(alias = "openjudge")]
    Poj,
    /// Like poj, but with the header on one line. For that site's problem 1359, use usaco
    Acwing,
}

/// One line of a judge's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerLine {
    Rooms,
    Largest,
    Merged,
    Wall,
}

impl Judge {
    pub fn header_order(self) -> HeaderOrder {
        match self {
            Self::Usaco | Self::Baekjoon => HeaderOrder::WidthFirst,
            Self::Ioi | Self::Poj | Self::Acwing => HeaderOrder::HeightFirst,
        }
    }

    /// The separator between the header's two numbers in the judge's own tests.
    pub fn header_gap(self) -> char {
        if matches!(self, Self::Ioi | Self::Poj) { '\n' } else { ' ' }
    }

    /// The whole output for one castle.
    pub fn text(self, answer: &Answer) -> String {
        self.lines().iter().map(|line| line.text(answer) + "\n").collect()
    }

    pub fn lines(self) -> &'static [AnswerLine] {
        match self {
            Self::Usaco => {
                &[AnswerLine::Rooms, AnswerLine::Largest, AnswerLine::Merged, AnswerLine::Wall]
            }
            Self::Baekjoon => &[AnswerLine::Rooms, AnswerLine::Largest, AnswerLine::Merged],
            Self::Ioi => &[AnswerLine::Rooms, AnswerLine::Largest, AnswerLine::Wall],
            Self::Poj | Self::Acwing => &[AnswerLine::Rooms, AnswerLine::Largest],
        }
    }
}

impl AnswerLine {
    pub fn text(self, answer: &Answer) -> String {
        match self {
            Self::Rooms => answer.rooms.to_string(),
            Self::Largest => answer.largest.to_string(),
            Self::Merged => answer.merged.to_string(),
            Self::Wall => answer.wall.map_or_else(|| "none".into(), |wall| wall.to_string()),
        }
    }
}

/// A wall written exactly as an answer writes one.
pub fn parse_wall(words: &[&str]) -> Option<Wall> {
    let &[row, column, side] = words else { return None };
    let side = Side::ALL.into_iter().find(|known| side.starts_with(known.letter()))?;
    let wall = Wall::new(row.parse().ok()?, column.parse().ok()?, side);
    (wall.to_string() == words.join(" ")).then_some(wall)
}
