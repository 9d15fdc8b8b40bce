use castle::{Plan, Side, Size, Wall};

/// The width, the height, and then four cells in each byte.
pub const ITEM_LEN: usize = 2 + 50 * 50 / 4;

/// The item to store, or `None` if the plan has no castle.
pub fn pack(plan: &Plan) -> Option<[u8; ITEM_LEN]> {
    let size = plan.size()?;
    let mut item = [0; ITEM_LEN];
    item[0] = size.width.try_into().ok()?;
    item[1] = size.height.try_into().ok()?;
    for (index, walls) in plan.cells().enumerate() {
        let west_and_north = walls.bits() & 0b11;
        item[2 + index / 4] |= west_and_north << (index % 4 * 2);
    }
    Some(item)
}

/// Restores the plan. Returns `None` if the item has a wrong length or size.
pub fn unpack(item: &[u8], plan: &mut Plan) -> Option<()> {
    let item: &[u8; ITEM_LEN] = item.try_into().ok()?;
    let size = Size::new(item[0].into(), item[1].into());
    plan.reset(size).ok()?;
    for (index, cell) in size.positions().enumerate() {
        let bits = item[2 + index / 4] >> (index % 4 * 2);
        for side in [Side::West, Side::North] {
            if bits & side as u8 != 0 {
                plan.add_wall(Wall { cell, side }).ok()?;
            }
        }
    }
    Some(())
}
