//! Draws the boxes with their text.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use super::boxes::{BoxKind, Layout, Lettering, Rect};

/// The colours of tables, by how many others they are in. People who are colour-blind can tell
/// them apart.
const TABLE_COLORS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

impl Layout {
    /// Writes a picture in SVG: an outline for each block, and the text. A table and its cells have
    /// a colour for each level of nesting. The picture refers to nothing outside itself.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let page = self.boxes.iter().fold(self.screen, |page, it| page.union(it.rect));
        let (width, height) = ((page.x + page.width).ceil(), (page.y + page.height).ceil());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        // The depths of the tables around the current box.
        let mut tables = Vec::new();
        for it in &self.boxes {
            tables.truncate(tables.partition_point(|&depth| depth < it.depth));
            tables.extend((it.kind == BoxKind::Table).then_some(it.depth));
            let Some(color) = it.color.filter(|_| it.rect.width * it.rect.height > 0.0) else {
                continue;
            };
            let Rect { x, y, width, height } = it.rect;
            let place = format_args!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#
            );
            if color[3] > 0 && !matches!(it.kind, BoxKind::Text | BoxKind::Inline) {
                writeln!(out, "{place}{}/>", Fill(color))?;
            }
            let table = TABLE_COLORS[tables.len().saturating_sub(1) % TABLE_COLORS.len()];
            match it.kind {
                BoxKind::Table => writeln!(
                    out,
                    r#"{place} fill="{table}" fill-opacity="0.08" stroke="{table}" stroke-width="2"/>"#
                )?,
                BoxKind::Cell => {
                    writeln!(out, r#"{place} fill="none" stroke="{table}" stroke-width="0.5"/>"#)?
                }
                BoxKind::Replaced => {
                    writeln!(out, r##"{place} fill="#888" fill-opacity="0.2" stroke="#888"/>"##)?
                }
                BoxKind::Block | BoxKind::Flex | BoxKind::Grid => {
                    writeln!(out, r##"{place} fill="none" stroke="#ccc" stroke-width="0.5"/>"##)?
                }
                _ => {}
            }
        }
        // Text comes last, so that no background covers it.
        for it in &self.boxes {
            let (Some(lettering), Some(color)) = (it.lettering.as_deref(), it.color) else {
                continue;
            };
            let Lettering { text, family, size, weight, is_italic, ascent } = lettering;
            let (x, y, width) = (it.rect.x, it.rect.y + ascent, it.rect.width.max(0.0));
            write!(
                out,
                r#"<text x="{x:.1}" y="{y:.1}" textLength="{width:.1}" font-family="'{}', sans-serif" font-size="{size:.1}""#,
                Escaped(family)
            )?;
            if *weight != 400.0 {
                write!(out, r#" font-weight="{weight}""#)?;
            }
            let slant = if *is_italic { r#" font-style="italic""# } else { "" };
            writeln!(
                out,
                r#"{slant}{} xml:space="preserve">{}</text>"#,
                Fill(color),
                Escaped(text)
            )?;
        }
        writeln!(out, "</svg>")
    }
}

struct Fill([u8; 4]);

impl fmt::Display for Fill {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(out, r##" fill="#{red:02x}{green:02x}{blue:02x}""##)?;
        if alpha < 255 {
            write!(out, r#" fill-opacity="{:.2}""#, f32::from(alpha) / 255.0)
        } else {
            Ok(())
        }
    }
}

/// Text as XML, in content or in an attribute. What XML cannot hold becomes U+FFFD.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\t' => out.write_char(' '),
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                out.write_char('\u{fffd}')
            }
            _ => out.write_char(letter),
        })
    }
}
