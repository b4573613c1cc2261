//! The HTML syntax as nom parsers.

mod error;

pub use error::ErrorCode;
