//! In a file of numbers, a drawing made of `#` is a block of comments. It may be the castle that
//! the user meant, so its lines are listed as skipped.

use super::outline::{Border, Outline, is_blank};
use crate::input::source::Source;
use crate::report::skipped::Skipped;

/// A few rows of the widest drawing, which is enough to tell it from a box.
const KEPT_BYTES: usize = 16 << 10;

/// Follows the comments in a file, line by line.
#[derive(Default)]
pub struct CommentBlock {
    line_has_hash: bool,
    block: Option<Block>,
}

/// Consecutive comment lines, of which the first could be a top border.
struct Block {
    indent: usize,
    first_line: usize,
    last_line: usize,
    text: String,
}

impl CommentBlock {
    pub fn note_hash(&mut self) {
        self.line_has_hash = true;
    }

    /// Takes the line that `source` has just passed.
    pub fn end_line(&mut self, number: usize, source: &Source, skipped: &mut Skipped) {
        if !std::mem::take(&mut self.line_has_hash) && self.block.is_none() {
            return;
        }
        let line = source.quote(number).unwrap_or_default();
        let Some(block) = &mut self.block else {
            self.block = Border::of(line).map(|Border { indent, .. }| Block {
                indent,
                first_line: number,
                last_line: number,
                text: format!("{line}\n"),
            });
            return;
        };
        match line.split_once('#') {
            // The margin may contain a row number.
            Some((margin, _)) if margin.chars().all(is_blank) || margin.len() == block.indent => {
                block.last_line = number;
                if block.text.len() < KEPT_BYTES {
                    block.text.extend([line, "\n"]);
                }
            }
            _ if line.chars().all(is_blank) => {}
            _ => self.end(skipped),
        }
    }

    /// Ends the block, and adds its lines to `skipped` if they form a drawing other than a box.
    pub fn end(&mut self, skipped: &mut Skipped) {
        if let Some(block) = self.block.take()
            && Outline::find(&block.text).is_some_and(|outline| !outline.is_box())
        {
            (block.first_line..=block.last_line).for_each(|line| skipped.add(line));
        }
    }
}
