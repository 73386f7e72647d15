//! A screen, for a page that is in another process.

use asmlab_core::Frame;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct PackedFrame {
    pub columns: usize,
    pub rows: usize,
    pub cell_width: usize,
    pub cell_height: usize,
    /// So many cells in a row, and their colour as `0xRRGGBB`.
    pub runs: Vec<(usize, u32)>,
}

impl From<&Frame> for PackedFrame {
    fn from(&Frame { columns, rows, cell_width, cell_height, ref cells }: &Frame) -> Self {
        let runs = cells.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0])).collect();
        Self { columns, rows, cell_width, cell_height, runs }
    }
}
