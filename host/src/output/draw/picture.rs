//! The picture as SVG, with an opaque background so that it suits light and dark pages.

use castle::{Position, Side, Size, Wall};
use svg::Document;
use svg::node::element::{Circle, Group, Path, Rectangle, Text, Title};

use super::layout::{COLOURS, Layout};

const FLOORS: [&str; COLOURS] = ["#b9d9f5", "#fbd9b0", "#bfe6c3", "#dccbf2", "#f8f0b2", "#d9dde2"];
const INK: &str = "#24292f";
const FAINT: &str = "#656d76";
const OUTLINE: &str = "#d0d7de";
const ALARM: &str = "#d1242f";
/// In pixels. The margin holds the row and column numbers.
const CELL: u32 = 40;
const MARGIN: u32 = 40;

/// The west or north edge of a column or row.
fn edge(index: u32) -> u32 {
    MARGIN + (index - 1) * CELL
}

pub fn render(layout: &Layout, coloured: bool) -> Document {
    let size @ Size { width, height } = layout.survey.size;
    // Larger castles are shown smaller, so their caption and marker are drawn larger.
    let zoom = 1 + width / 24;
    let caption = layout.caption();
    let caption_width = caption.iter().flatten().map(String::len).max().unwrap_or(0);
    let caption_width = u32::try_from(caption_width).unwrap_or(0) * 8 * zoom;
    let bottom_margin = if caption.is_some() { 66 * zoom } else { 24 };
    let page = (MARGIN + (width * CELL).max(caption_width) + 24, edge(height + 1) + bottom_margin);
    let title =
        caption.as_ref().map_or_else(|| format!("A {size} castle"), |lines| lines.join(" "));

    let card = Rectangle::new().set("width", page.0).set("height", page.1).set("rx", 10);
    let mut document = Document::new()
        .set("viewBox", (0, 0, page.0, page.1))
        .set("width", page.0)
        .set("height", page.1)
        .set("font-family", "system-ui, sans-serif")
        .add(Title::new(title))
        .add(card.set("fill", "#fff"));
    if coloured {
        document = document.add(floors(layout));
    }
    // With no caption and no sizes, the reader has to count the cells.
    if caption.is_none() {
        document = document.add(cell_outlines(size));
    }

    let sides = size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
    let is_named_once =
        |wall: &Wall| wall.cell > wall.flipped().cell || !size.contains(wall.flipped().cell);
    let walls = sides.filter(|&wall| is_named_once(&wall) && layout.floor.has(wall));
    document = document.add(stroke(walls, INK, 3)).add(numbers(size)).add(room_sizes(layout));

    if let Some(wall) = layout.best() {
        let (x, y, upright) = start_of(wall);
        let (x, y) = if upright { (x, y + CELL / 2) } else { (x + CELL / 2, y) };
        let ring = Circle::new().set("cx", x).set("cy", y).set("r", 30 * zoom).set("fill", "none");
        let ring = ring.set("stroke", ALARM).set("stroke-width", 2 * zoom);
        document = document.add(stroke([wall], ALARM, 8)).add(ring);
    }
    let wall_colour = if layout.best().is_some() { ALARM } else { INK };
    for ((text, colour), drop) in
        caption.into_iter().flatten().zip([INK, wall_colour]).zip([28, 49])
    {
        let line = Text::new(text).set("x", MARGIN).set("y", edge(height + 1) + drop * zoom);
        document = document.add(line.set("font-size", 14 * zoom).set("fill", colour));
    }
    document
}

fn floors(layout: &Layout) -> Group {
    let mut outlines = FLOORS.map(|_| Vec::new());
    for run in layout.runs() {
        let (x, y, length) = (edge(run.first.column), edge(run.first.row), run.cells * CELL);
        outlines[layout.colours[run.room]].push(format!("M{x} {y}h{length}v{CELL}H{x}z"));
    }
    let used = outlines.iter().zip(FLOORS).filter(|(outline, _)| !outline.is_empty());
    used.fold(Group::new(), |group, (outline, colour)| {
        group.add(Path::new().set("d", outline.concat()).set("fill", colour))
    })
}

/// A thin line between each two columns, and between each two rows.
fn cell_outlines(Size { width, height }: Size) -> Path {
    let down = (2..=width).map(|column| format!("M{} {MARGIN}v{}", edge(column), height * CELL));
    let across = (2..=height).map(|row| format!("M{MARGIN} {}h{}", edge(row), width * CELL));
    Path::new().set("d", down.chain(across).collect::<String>()).set("stroke", OUTLINE)
}

/// A wall's north or west end, and whether it is vertical.
fn start_of(Wall { cell: Position { row, column }, side }: Wall) -> (u32, u32, bool) {
    let (row, column) =
        (row + u32::from(side == Side::South), column + u32::from(side == Side::East));
    (edge(column), edge(row), matches!(side, Side::West | Side::East))
}

fn stroke(walls: impl IntoIterator<Item = Wall>, colour: &str, width: u32) -> Path {
    let segment = |(x, y, upright)| format!("M{x} {y}{}{CELL}", if upright { 'v' } else { 'h' });
    let segments: Vec<String> = walls.into_iter().map(start_of).map(segment).collect();
    let path = Path::new().set("d", segments.concat()).set("stroke-linecap", "square");
    path.set("stroke", colour).set("stroke-width", width)
}

fn numbers(size: Size) -> Group {
    let columns = (1..=size.width).map(|column| (column, edge(column) + CELL / 2, MARGIN - 12));
    let rows = (1..=size.height).map(|row| (row, MARGIN - 18, edge(row) + CELL / 2 + 4));
    texts(columns.chain(rows)).set("font-size", 12).set("fill", FAINT)
}

fn room_sizes(layout: &Layout) -> Group {
    let labels = layout.labels.iter().map(|run| {
        let x = edge(run.first.column) + run.cells * CELL / 2;
        (layout.survey.rooms[run.room].size, x, edge(run.first.row) + CELL / 2 + 6)
    });
    texts(labels).set("font-size", 16).set("font-weight", 600).set("fill", INK)
}

/// Numbers, each centred on its `x` above its baseline `y`.
fn texts(numbers: impl Iterator<Item = (u32, u32, u32)>) -> Group {
    numbers.fold(Group::new().set("text-anchor", "middle"), |group, (number, x, y)| {
        group.add(Text::new(number.to_string()).set("x", x).set("y", y))
    })
}
