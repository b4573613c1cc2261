//! The rules of extraction, on the library.

#![cfg(feature = "extract")]

mod exports;
mod filings;
mod links;
mod markdown;
mod records;
mod tables;
mod text;
mod tidy;

use nomhtml::dom::{Document, Options};
use nomhtml::extract;

fn parse(html: &str) -> Document {
    let options = Options { repairs: true, ..extract::parse_options() };
    Document::parse_with(html, &options).unwrap()
}

/// Seeded pages of broken tables. Each `#` in a piece becomes a word that occurs once.
fn tangled_pages(count: usize) -> impl Iterator<Item = String> {
    const PIECES: &str = "<table>|</table>|<td><table>|<tr>|<tr>|<tr>|<td>#|<td>#|<td>#|<th>#|<th>#|\
        <td>|<td><b>#</b>|<td colspan=2>#|<th colspan=3>#|<td rowspan=2>#|<th rowspan=0>#|\
        <td rowspan=3 colspan=2>#|<thead>|<tbody>|<tfoot>|<caption>#|<br>#|<p>#|<td>same|<th>same";
    let pieces: Vec<_> = PIECES.split('|').collect();
    let mut random = fastrand::Rng::with_seed(8);
    (0..count).map(move |_| {
        let mut page = String::from("<table>");
        for word in 0..random.usize(..30) {
            page += &random.choice(&pieces).unwrap().replace('#', &format!("w{word}_"));
        }
        page
    })
}
