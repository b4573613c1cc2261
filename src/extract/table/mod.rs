//! Tables as a tree of grids, and as a reader would copy them out.

mod amount;
mod build;
mod csv;
mod data;
mod find;
mod formula;
mod gather;
mod json;
mod markdown;
mod model;
mod outline;
mod path;
mod records;
mod shade;
mod tidy;

pub use self::csv::{CsvOptions, write_csv, write_flat_csv};
pub use amount::{parse_amount, parse_amounts};
pub use build::{TableOptions, tables, tables_within};
pub use data::{LeftOut, Section};
pub use find::{Headings, tidy_tables};
pub use json::{CellDetails, write_json};
pub use markdown::{write_markdown, write_markdown_text, write_tidy_markdown};
pub use model::{Cell, Table, Tables};
pub use path::{InvalidPath, TablePath};
pub use records::Records;
pub use tidy::{Flat, Part, Shape, Tidy, TidyOptions, Value};

pub(super) use build::{Builder, tables_along};
pub(super) use markdown::emit_markdown;
