//! How numbers print.

use std::fmt;

/// Prints six significant digits, as browsers do.
pub(super) struct Rounded(pub(super) f32);

impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded: f64 = format!("{:.5e}", self.0).parse().map_err(|_| fmt::Error)?;
        // Adding zero drops the sign of -0.
        write!(out, "{}", rounded + 0.0)
    }
}
