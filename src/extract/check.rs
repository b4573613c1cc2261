//! What is wrong with a page's structure.

use std::fmt;

use super::lines::is_blank;
use super::table::tables_along;
use super::{TableOptions, Tables, View};
use crate::dom::{Document, Element, Repair, RepairKind, Tag};
use crate::style::render::{Step, Walk};
use crate::{Budget, ErrorCode, LimitError, Limits, Span};

/// What [`check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report<'d> {
    /// The faults, in the order of the source.
    pub findings: Vec<Finding<'d>>,
    /// All the tables, hidden ones too, for their paths and depths.
    pub tables: Tables<'d>,
}

/// One fault, and where it is. [`Document::position`] gives the line and column of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding<'d> {
    /// What is wrong.
    pub fault: Fault<'d>,
    /// The place to look at: for an element that is not closed, its start tag.
    pub span: Span,
    /// Another place that explains the fault, with a few words on what is there.
    pub related: Option<(Span, &'static str)>,
}

/// What is wrong. It displays as a short sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault<'d> {
    /// A parse error of the tokenizer.
    Syntax(ErrorCode),
    /// The tree is not what the markup spells out.
    Repair(&'d Repair),
    /// A cell's `colspan` runs into another's `rowspan`.
    OverlappingCells,
}

impl Fault<'_> {
    /// A stable name, such as `duplicate-attribute` or `unclosed-element`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Syntax(code) => code.as_str(),
            Self::Repair(repair) => repair.kind.as_str(),
            Self::OverlappingCells => "overlapping-cells",
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(code) => f.write_str(code.description()),
            Self::Repair(repair) => repair.fmt(f),
            Self::OverlappingCells => f.write_str("this cell runs into one from an earlier row"),
        }
    }
}

/// The faults of a document that was parsed with [`errors`](crate::dom::Options::errors),
/// [`repairs`](crate::dom::Options::repairs) and [`spans`](crate::dom::Options::spans) on.
///
/// ```
/// use nomhtml::{Limits, dom, extract};
///
/// let options = dom::Options { errors: true, repairs: true, spans: true, ..Default::default() };
/// let document = dom::Document::parse_with("<!doctype html><div a a><span></div>", &options)?;
/// let report = extract::check(&document, &Limits::default())?;
/// let codes: Vec<_> = report.findings.iter().map(|it| it.fault.code()).collect();
/// assert_eq!(codes, ["duplicate-attribute", "unclosed-element"]);
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
///
/// # Errors
///
/// If the tables or the findings pass a limit.
pub fn check<'d>(document: &'d Document, limits: &Limits) -> Result<Report<'d>, LimitError> {
    let budget = Budget::new(limits, document.source().len() as u64);
    let checked = Checked::compute(document, limits, &budget)?;
    let charge = |finding| budget.memory(2 * size_of::<Finding<'_>>() as u64).map(|()| finding);
    let findings = checked.findings().map(charge).collect::<Result<_, _>>()?;
    Ok(Report { findings, tables: checked.tables })
}

/// What [`check`] finds, with each finding made only as it is read. A file can have one for each
/// of its bytes.
#[derive(Debug)]
pub struct Checked<'d> {
    document: &'d Document,
    /// Where each repair's finding starts, and the repair's index; in that order.
    repairs: Vec<(u32, u32)>,
    overlaps: Vec<Finding<'d>>,
    tables: Tables<'d>,
}

impl<'d> Checked<'d> {
    /// Checks a document that was parsed as for [`check`].
    ///
    /// # Errors
    ///
    /// If the tables pass one of the `limits`, or `budget` runs out.
    pub fn compute(
        document: &'d Document,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let tables = |view| {
            let options = TableOptions { view, blank_spans: true, limits: *limits };
            let without_text = |step: &Step<'_>| !matches!(step, Step::Text { .. });
            tables_along(
                document,
                Walk::at(document.root(), view).filter(without_text),
                &options,
                budget,
            )
        };
        // A hidden cell takes no slot, so it is the cells that show which can overlap.
        let has_spans = document.root().elements().any(|element| {
            matches!(element.html_tag(), Tag::Td | Tag::Th) && element.has_attribute("rowspan")
        });
        let overlaps = if has_spans { overlaps(&tables(View::default())?) } else { Vec::new() };
        let all_tables = tables(View::default().keep_hidden(true))?;
        Ok(Self { document, repairs: sorted_repairs(document), overlaps, tables: all_tables })
    }

    /// The faults, in the order of the source.
    pub fn findings(&self) -> impl Iterator<Item = Finding<'d>> {
        let document = self.document;
        let errors = document.error_offsets().map(|(code, offset)| Finding {
            fault: Fault::Syntax(code),
            span: Span::new(offset, offset),
            related: None,
        });
        let repairs = self.repairs.iter().map(|&(_, index)| &document.repairs()[index as usize]);
        let repairs = repairs.map(|repair| repair_finding(document, repair));
        merge(errors, merge(repairs, self.overlaps.iter().copied()))
    }

    /// All the tables, hidden ones too, for their paths and depths.
    pub fn tables(&self) -> &Tables<'d> {
        &self.tables
    }
}

fn merge<'d>(
    first: impl Iterator<Item = Finding<'d>>,
    second: impl Iterator<Item = Finding<'d>>,
) -> impl Iterator<Item = Finding<'d>> {
    let (mut first, mut second) = (first.peekable(), second.peekable());
    std::iter::from_fn(move || {
        let limit = second.peek().map_or(u64::MAX, |finding| finding.span.start);
        first.next_if(|finding| finding.span.start <= limit).or_else(|| second.next())
    })
}

fn overlaps<'d>(tables: &Tables<'d>) -> Vec<Finding<'d>> {
    let pairs = tables.all().flat_map(|table| table.overlaps());
    let findings = pairs.map(|(cell, other)| Finding {
        fault: Fault::OverlappingCells,
        span: cell.element().start_tag_span().unwrap_or_default(),
        related: (other.element().start_tag_span()).zip(Some("the other cell starts")),
    });
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_key(|finding| finding.span.start);
    findings
}

fn sorted_repairs(document: &Document) -> Vec<(u32, u32)> {
    let repairs = document.repairs();
    let span = |repair| repair_finding(document, repair).span;
    let faults = repairs.iter().zip(0..).filter(|(repair, _)| repair.kind.is_error());
    let mut sorted: Vec<_> =
        faults.map(|(repair, index)| (span(repair).start as u32, index)).collect();
    sorted.sort_unstable();
    // A formatting element that is reopened can be left unclosed again and again.
    sorted.dedup_by_key(|&mut (_, index)| {
        let repair = &repairs[index as usize];
        (repair.kind, &repair.name, span(repair))
    });
    sorted
}

fn repair_finding<'d>(document: &Document, repair: &'d Repair) -> Finding<'d> {
    let element = repair.node.and_then(|node| document.element(node));
    let (span, related) = match (repair.kind, element.and_then(Element::start_tag_span)) {
        (RepairKind::UnclosedElement, Some(start_tag)) if is_end_of_input(repair) => {
            (start_tag, Some((repair.span, "the input ends")))
        }
        (RepairKind::UnclosedElement, Some(start_tag)) => {
            (start_tag, Some((repair.span, "it is cut short")))
        }
        (RepairKind::MovedOutOfTable, table) => (repair.span, table.zip(Some("the table starts"))),
        (_, element) => (repair.span, element.zip(Some("the element starts"))),
    };
    Finding { fault: Fault::Repair(repair), span, related }
}

fn is_end_of_input(repair: &Repair) -> bool {
    repair.span.start == repair.span.end
}

/// A repair that kept text out of the table in which it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spill<'d> {
    /// The repair, with its position.
    pub repair: &'d Repair,
}

impl fmt::Display for Spill<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.repair.kind {
            RepairKind::MovedOutOfTable => write!(f, "{}, as it is in no cell", self.repair),
            RepairKind::IgnoredStartTag => f.write_str("cells stand outside any table, so their text is in none; is there an extra </table>?"),
_ => f.write_str("a <table> outside any cell ends the table before it"),
        }
    }
}

/// The repairs that took data out of tables, in a document that was parsed with
/// [`repairs`](crate::dom::Options::repairs) on. An element without text, such as a `<font>` around
/// some rows, is no data.
///
/// ```
/// use nomhtml::{dom, extract};
///
/// let options = dom::Options { repairs: true, ..Default::default() };
/// let document = dom::Document::parse_with("<table><font><tr><td>1</td>\n2</table>", &options)?;
/// let spills = extract::spills(&document);
/// assert_eq!((spills.len(), spills[0].repair.position.line), (1, 2));
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn spills(document: &Document) -> Vec<Spill<'_>> {
    let source = |repair: &Repair| &document.source()[repair.span.range()];
    let is_spill = |repair: &&Repair| match repair.kind {
        RepairKind::MovedOutOfTable if repair.name.is_empty() => {
            !source(repair).split("&nbsp;").all(is_blank)
        }
        RepairKind::MovedOutOfTable => {
            (repair.moved).is_some_and(|element| !document.node(element).texts().all(is_blank))
        }
        RepairKind::UnclosedElement => {
            let cause = source(repair).get(.."<table".len()).unwrap_or_default();
            repair.name == "table" && cause.eq_ignore_ascii_case("<table")
        }
        RepairKind::IgnoredStartTag => matches!(&*repair.name, "td" | "th"),
        _ => false,
    };
    let repairs = document.repairs().iter().filter(is_spill);
    let mut spills: Vec<_> = repairs.map(|repair| Spill { repair }).collect();
    // One extra `</table>` strands every cell after it.
    spills.dedup_by(|next, first| {
        [next, first].iter().all(|it| it.repair.kind == RepairKind::IgnoredStartTag)
    });
    spills
}
