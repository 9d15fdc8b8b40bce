//! What a castle exercises: the rules of the problem that decide its answer.

use std::collections::BTreeSet;

use castle::{Position, Room, RoomMap, Side, Wall, Wide};

use crate::model::floor::Floor;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// How the width compares with the height.
    Shape(std::cmp::Ordering),
    /// A cell has this number.
    Cell(u8),
    /// The best wall's side, and whether its cells touch this border.
    BestWall { side: Side, border: Side, touches: bool },
    /// A program that breaks ties in this wrong order picks a different wall. See [`rank`].
    TieBreak(u32),
    /// The largest room cannot be filled from its first cell without a step toward this side.
    Step(Side),
    /// Whether the unique largest room is found first, and whether it is found last.
    Largest { is_first: bool, is_last: bool },
    /// Whether the two rooms that the best wall joins are equal in size, and whether one is the
    /// largest.
    Joins { are_equal: bool, has_largest: bool },
    /// The best wall's side, and how the room beyond it compares with the room of its own cell:
    /// whether it is found earlier, and whether it is larger.
    Beyond { side: Side, is_earlier: bool, is_larger: bool },
    /// A wall inside one room would win if it counted.
    WallInsideRoom(Side),
    /// Two cells that nearly touch, in one of several ways, would win if they were neighbours.
    FalseNeighbour(u8),
}

pub fn of(floor: &Floor) -> BTreeSet<Feature> {
    let size = floor.size();
    let mut features = BTreeSet::from([Feature::Shape(size.width.cmp(&size.height))]);
    features.extend(floor.cells().iter().map(|walls| Feature::Cell(walls.bits())));
    let found = floor.flood(|map| {
        [of_best_wall(floor, map), of_largest_room(floor, map), of_rivals(floor, map)]
    });
    features.extend(found.into_iter().flatten().flatten());
    features
}

fn walls(floor: &Floor) -> impl Iterator<Item = Wall> {
    let size = floor.size();
    let all =
        size.positions().flat_map(|cell| [Side::North, Side::East].map(|side| Wall { cell, side }));
    all.filter(move |&wall| size.contains(wall.flipped().cell) && floor.has(wall))
}

fn of_best_wall(floor: &Floor, map: RoomMap<'_, Wide>) -> Vec<Feature> {
    let answer = map.answer();
    let Some(best) = answer.wall else { return Vec::new() };
    let cells = [best.cell, best.flipped().cell];
    let rooms = cells.map(|cell| map.room_at(cell));
    let [near, far] = rooms.map(|room| room.map(|room| room.size));
    let has_largest = near.max(far) == Some(answer.largest);
    let mut features = vec![Feature::Joins { are_equal: near == far, has_largest }];
    features.push(Feature::Beyond {
        side: best.side,
        is_earlier: rooms[1] < rooms[0],
        is_larger: far > near,
    });
    features.extend(Side::ALL.map(|border| {
        let touches = cells.iter().any(|cell| !floor.size().contains(cell.beyond(border)));
        Feature::BestWall { side: best.side, border, touches }
    }));

    let ties: Vec<Wall> =
        walls(floor).filter(|&wall| map.merged_by(wall) == Some(answer.merged)).collect();
    let picks_another =
        |&order: &u32| ties.iter().min_by_key(|&&wall| rank(wall, order)) != Some(&best);
    features.extend((0..ORDERS).filter(picks_another).map(Feature::TieBreak));
    features
}

/// The number of orders: five binary choices, and six priorities.
const ORDERS: u32 = 32 * 6;

/// A wall's key in one of the orders in which a program might try walls: by row, column and side in
/// any priority and direction, with each side named from either of its cells.
fn rank(wall: Wall, order: u32) -> [i64; 3] {
    let has = |choice: u32| order >> choice & 1 == 1;
    let is_north = wall.side == Side::North;
    let cell = if has(is_north.into()) { wall.flipped().cell } else { wall.cell };
    let directed = |value: u32, choice| if has(choice) { -i64::from(value) } else { value.into() };
    let mut key = [directed(cell.column, 2), directed(cell.row, 3), directed(is_north.into(), 4)];
    key.rotate_left(order as usize / 32 % 3);
    key.swap(0, order as usize / 32 / 3);
    key
}

fn of_largest_room(floor: &Floor, map: RoomMap<'_, Wide>) -> Vec<Feature> {
    let rooms: Vec<Room> = map.rooms().collect();
    let largest: Vec<&Room> =
        rooms.iter().filter(|room| room.size == map.answer().largest).collect();
    let &[room] = &largest[..] else { return Vec::new() };
    let needs = |&step: &Side| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![room.first_cell]);
        while let Some(cell) = waiting.pop() {
            if reached.insert(cell) {
                let open = Side::ALL
                    .into_iter()
                    .filter(|&side| side != step && !floor.has(Wall { cell, side }));
                waiting.extend(open.map(|side| cell.beyond(side)));
            }
        }
        reached.len() < room.size as usize
    };
    let place = Feature::Largest {
        is_first: rooms.first() == Some(room),
        is_last: rooms.last() == Some(room),
    };
    Side::ALL.into_iter().filter(needs).map(Feature::Step).chain([place]).collect()
}

/// Pairs of cells that must not count, though they would make a larger room.
fn of_rivals(floor: &Floor, map: RoomMap<'_, Wide>) -> Vec<Feature> {
    let size_at = |cell| map.room_at(cell).map_or(0, |room| room.size);
    let would_win = |a, b| size_at(a) + size_at(b) > map.answer().merged;
    let inside = walls(floor).filter(|wall| would_win(wall.cell, wall.flipped().cell));
    let mut features: Vec<Feature> =
        inside.map(|wall| Feature::WallInsideRoom(wall.side)).collect();

    let [width, height] = [floor.size().width, floor.size().height].map(u32::cast_signed);
    // Diagonals, two steps, and the wraps from the end of a row or a column.
    let steps = [(1, 1), (1, -1), (0, 2), (2, 0), (1, 1 - width), (0, 1 - width), (1 - height, 0)];
    for (kind, (rows, columns)) in (0..).zip(steps) {
        let wins = |cell: Position| {
            let other = Position::new(
                cell.row.wrapping_add_signed(rows),
                cell.column.wrapping_add_signed(columns),
            );
            would_win(cell, other) && !map.connected(cell, other)
        };
        if floor.size().positions().any(wins) {
            features.push(Feature::FalseNeighbour(kind));
        }
    }
    features
}
