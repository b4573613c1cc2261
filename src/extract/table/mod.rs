//! Tables as a tree of grids, and as a reader would copy them out.

mod amount;
mod build;
mod csv;
mod data;
mod formula;
mod gather;
mod header;
mod json;
mod markdown;
mod model;
mod path;
mod records;

pub use self::csv::{CsvOptions, write_csv};
pub use build::{TableOptions, tables, tables_within};
pub use data::{LeftOut, Section};
pub use json::{CellDetails, write_json};
pub use markdown::{write_markdown, write_markdown_text};
pub use model::{Cell, Table, Tables};
pub use path::{InvalidPath, TablePath};
pub use records::Records;
