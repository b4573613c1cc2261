//! The flags for the limits.

use std::io;

use anyhow::{Error, anyhow};
use nomhtml::dom::MAX_SOURCE;
use nomhtml::{Limit, LimitError, Limits, archive};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits", about = None, long_about = None)]
pub struct LimitArgs {
    /// Bytes in one tag, comment, doctype or instruction
    #[arg(long, value_name = "N", default_value_t = Limits::default().token_bytes)]
    max_token_bytes: usize,

    /// Attributes on one tag
    #[arg(long, value_name = "N", default_value_t = Limits::default().attributes)]
    max_attributes: usize,

    /// Elements open at once
    #[arg(long, value_name = "N", default_value_t = Limits::default().open_elements)]
    max_open_elements: usize,

    /// Nodes created, besides those that --max-nodes-per-byte allows
    #[arg(long, value_name = "N", default_value_t = Limits::default().nodes)]
    max_nodes: u64,

    /// Further nodes for each byte of input
    #[arg(long, value_name = "N", default_value_t = Limits::default().nodes_per_byte)]
    max_nodes_per_byte: u64,

    /// Tables nested in one another, when extracting
    #[arg(long, value_name = "N", default_value_t = Limits::default().table_depth)]
    max_table_depth: usize,

    /// Boxes nested in one another, in layout
    #[arg(long, value_name = "N", default_value_t = Limits::default().box_depth)]
    max_box_depth: usize,

    /// Nodes in a page that is laid out
    #[arg(long, value_name = "N", default_value_t = Limits::default().layout_nodes)]
    max_layout_nodes: usize,

    /// Grid slots in one document, when extracting
    #[arg(long, value_name = "N", default_value_t = Limits::default().grid_slots)]
    max_grid_slots: u64,

    /// Bytes of text that one document's spans or record keys repeat, when extracting
    #[arg(long, value_name = "N", default_value_t = Limits::default().repeated_bytes)]
    max_repeated_bytes: u64,

    /// Steps of work for each byte of a page, which counts as at least 1 MiB
    #[arg(long, value_name = "N", default_value_t = Limits::default().work_per_byte)]
    max_work_per_byte: u64,

    /// Bytes of memory for each byte of a page, which counts as at least 1 MiB
    #[arg(long, value_name = "N", default_value_t = Limits::default().memory_per_byte)]
    max_memory_per_byte: u64,

    /// Bytes of output for each byte of a page, which counts as at least 1 MiB
    #[arg(long, value_name = "N", default_value_t = Limits::default().output_per_byte)]
    max_output_per_byte: u64,

    /// Bytes that each compressed byte may become; a file of up to 1 MiB counts as 128 KiB
    #[arg(long, value_name = "N", default_value_t = archive::Options::default().max_expansion)]
    pub max_expansion: u64,

    /// Bytes in one page [default: no limit]
    #[arg(long, value_name = "N")]
    max_total_bytes: Option<u64>,
}

impl LimitArgs {
    pub fn to_limits(&self) -> Limits {
        Limits {
            token_bytes: self.max_token_bytes,
            attributes: self.max_attributes,
            open_elements: self.max_open_elements,
            nodes: self.max_nodes,
            nodes_per_byte: self.max_nodes_per_byte,
            table_depth: self.max_table_depth,
            box_depth: self.max_box_depth,
            layout_nodes: self.max_layout_nodes,
            grid_slots: self.max_grid_slots,
            repeated_bytes: self.max_repeated_bytes,
            work_per_byte: self.max_work_per_byte,
            memory_per_byte: self.max_memory_per_byte,
            output_per_byte: self.max_output_per_byte,
            total_bytes: self.max_total_bytes,
            events: None,
        }
    }
}

/// Adds to a limit's error the flag that raises it.
pub fn name_the_flag(error: Error) -> Error {
    // An I/O error leaves the one that it wraps out of the chain.
    let mut causes = error.chain().map(|cause| {
        let wrapped = cause.downcast_ref::<io::Error>().and_then(io::Error::get_ref);
        wrapped.map_or(cause, |wrapped| wrapped)
    });
    let limit = match causes.clone().find_map(|cause| cause.downcast_ref()) {
        Some(archive::Error::Limit(cause)) => Some(cause),
        Some(archive::Error::Expansion { .. }) => {
            return anyhow!("{error:#}; --max-expansion changes the limit");
        }
        Some(archive::Error::Binary) => {
            return anyhow!("{error:#}; to read it all the same, give --encoding");
        }
        _ => causes.find_map(|cause| cause.downcast_ref::<LimitError>()),
    };
    let flag = match limit.map(|cause| cause.limit) {
        Some(Limit::TokenBytes) => "--max-token-bytes",
        Some(Limit::Attributes) => "--max-attributes",
        Some(Limit::OpenElements) => "--max-open-elements",
        Some(Limit::Nodes) => "--max-nodes",
        Some(Limit::TableDepth) => "--max-table-depth",
        Some(Limit::BoxDepth) => "--max-box-depth",
        Some(Limit::LayoutNodes) => "--max-layout-nodes",
        Some(Limit::GridSlots) => "--max-grid-slots",
        Some(Limit::RepeatedBytes) => "--max-repeated-bytes",
        Some(Limit::TotalBytes) if limit.is_some_and(|it| it.max == MAX_SOURCE as u64) => {
            return anyhow!(
                "{error:#}, which is the most that a tree holds; `tokens` has no limit"
            );
        }
        Some(Limit::TotalBytes) => "--max-total-bytes",
        Some(Limit::Events) => "--max-events",
        Some(Limit::Work) => "--max-work-per-byte",
        Some(Limit::Memory) => "--max-memory-per-byte",
        Some(Limit::Output) => "--max-output-per-byte",
        _ => return error,
    };
    anyhow!("{error:#}; {flag} changes the limit")
}
