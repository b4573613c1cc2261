//! Draws timings as an SVG bar chart: a row of panels for each workload, a panel for each set.

use std::fmt::{self, Display, Formatter};

use html_escape::encode_text;

use super::Timing;

const LABELS_WIDTH: usize = 150;
const PANEL_WIDTH: usize = 230;
/// The longest bar leaves room in its panel for the figure beside it.
const LONGEST_BAR: f64 = 175.0;
const LINE_HEIGHT: usize = 22;
const MOST_PANELS_ACROSS: usize = 4;

/// Timings, displayed as an SVG document.
pub struct Chart<'a>(pub &'a [Timing]);

/// Up to [`MOST_PANELS_ACROSS`] sets of one workload, side by side.
struct Row<'a> {
    workload: &'a str,
    sets: Vec<&'a str>,
    implementations: Vec<&'a str>,
}

impl Row<'_> {
    fn height(&self) -> usize {
        (self.implementations.len() + 2) * LINE_HEIGHT
    }
}

impl<'a> Chart<'a> {
    /// The different values of a field among the timings of a workload, in order of appearance.
    fn distinct(&self, workload: Option<&str>, field: fn(&Timing) -> &str) -> Vec<&'a str> {
        let mut values = Vec::new();
        for timing in self.0 {
            let value = field(timing);
            if workload.is_none_or(|name| name == timing.workload) && !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    fn rows(&self) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        for workload in self.distinct(None, |timing| &timing.workload) {
            let sets = self.distinct(Some(workload), |timing| &timing.set);
            rows.extend(sets.chunks(MOST_PANELS_ACROSS).map(|sets| Row {
                workload,
                sets: sets.to_vec(),
                implementations: self.distinct(Some(workload), |timing| &timing.implementation),
            }));
        }
        rows
    }

    fn draw_row(&self, f: &mut Formatter<'_>, row: &Row<'_>, top: usize) -> fmt::Result {
        let baseline = |line: usize| top + (line + 1) * LINE_HEIGHT;
        let heading = format!("{}, MB/s", row.workload);
        text(f, 12.0, baseline(0), "bold", &heading)?;
        for (line, name) in row.implementations.iter().enumerate() {
            text(f, 12.0, baseline(line + 1), "normal", name)?;
        }
        for (column, set) in row.sets.iter().enumerate() {
            let x = (LABELS_WIDTH + column * PANEL_WIDTH) as f64;
            text(f, x, baseline(0), "bold", set)?;
            let panel = || (self.0.iter()).filter(|t| t.workload == row.workload && t.set == *set);
            let fastest = panel().map(|timing| timing.mb_per_s).fold(0.1, f64::max);
            for (line, name) in row.implementations.iter().enumerate() {
                if let Some(timing) = panel().rfind(|timing| timing.implementation == *name) {
                    bar(f, x, baseline(line + 1), timing, fastest)?;
                }
            }
        }
        Ok(())
    }
}

fn text(f: &mut Formatter<'_>, x: f64, y: usize, weight: &str, text: &str) -> fmt::Result {
    let text = encode_text(text);
    writeln!(f, r#"<text x="{x:.0}" y="{y}" font-weight="{weight}">{text}</text>"#)
}

fn bar(f: &mut Formatter<'_>, x: f64, y: usize, timing: &Timing, fastest: f64) -> fmt::Result {
    let (top, width) = (y - 13, timing.mb_per_s / fastest * LONGEST_BAR);
    let fill = if timing.is_ours() { "#0b6bcb" } else { "#a3abb5" };
    writeln!(f, r#"<rect x="{x}" y="{top}" width="{width:.1}" height="16" fill="{fill}"/>"#)?;
    text(f, x + width + 5.0, y, "normal", &format!("{:.0}", timing.mb_per_s))
}

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rows = self.rows();
        let panels = rows.iter().map(|row| row.sets.len()).max().unwrap_or(0);
        let width = LABELS_WIDTH + panels * PANEL_WIDTH;
        let height: usize = rows.iter().map(Row::height).sum();
        writeln!(
            f,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#1c2128">
<title>Speed in MB/s. Longer is faster; each panel has its own scale.</title>
<rect width="100%" height="100%" fill="#fff"/>"##
        )?;
        let mut top = 0;
        for row in &rows {
            self.draw_row(f, row, top)?;
            top += row.height();
        }
        writeln!(f, "</svg>")
    }
}
