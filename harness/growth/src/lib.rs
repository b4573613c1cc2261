//! Looks for small pages that cost too much.
//!
//! A [`Shape`] is a page that can be made at any size. Each [`Layer`] of the library reads it at one
//! size and at ten times that. A cost that grows faster than the page, and than what the layer has
//! charged to its budget, is followed up to 1 MB, where it is measured against the [`Bounds`].
//!
//! Memory is counted by [`Allocator`], which the program must make its global allocator.

mod generate;
mod judge;
mod layers;
mod measure;
mod shape;

pub use generate::shape;
pub use judge::{Bounds, Excess, FULL_SIZE, Verdict};
pub use layers::{Layer, Page};
pub use measure::Measure;
pub use peak_alloc::PeakAlloc as Allocator;
pub use shape::Shape;

/// Checks the shape that `data` spells on every layer, for libFuzzer. Only counts are judged, since
/// an instrumented build is slow.
///
/// # Panics
///
/// On a finding.
pub fn fuzz(data: &[u8]) {
    let shape = Shape::from(String::from_utf8_lossy(data));
    for layer in Layer::ALL {
        if let Verdict::Exceeds(excess) = Bounds::BY_COUNTS.judge(layer, &shape) {
            panic!("{excess}");
        }
    }
}
