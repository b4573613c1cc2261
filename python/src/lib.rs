//! The native module of the Python package. It converts arguments and results; the library does
//! the work.

mod arguments;
mod columns;
mod document;
mod element;
mod errors;
mod html_parser;
mod node;
mod output;
mod page;
mod strings;
mod table;
mod tree;

/// The system's allocator gives a document's memory back, and the next one pays for it in page faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The parts of nomhtml that are written in Rust. Import them from nomhtml.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        document::{Document, Pages, Reader},
        element::Element,
        errors::{Error, FormatError, LimitError, PageWarning, SelectorError},
        html_parser::Tokenizer,
        node::Node,
        table::{Table, data_frames},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
