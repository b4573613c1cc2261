//! The tidy view of tables as filing agents, spreadsheets and report generators lay them out.

use nomhtml::extract::{self, Part, Tidy};

use super::parse;

/// Rows end at line breaks and cells at `|`. A cell may start with `2>` to span columns, `2v` to
/// span rows, `*` for bold, `!` for `th` and `~` for shading. A lone `*` is itself.
pub fn html(sketch: &str) -> String {
    let cell = |mut text: &str| {
        let (mut tag, mut attributes, mut bold) = ("td", String::new(), "");
        loop {
            match text.as_bytes() {
                [n @ b'2'..=b'9', way @ (b'>' | b'v'), ..] => {
                    let name = if *way == b'>' { "colspan" } else { "rowspan" };
                    attributes += &format!(" {name}={}", char::from(*n));
                    text = &text[1..];
                }
                [b'*', _, ..] => bold = "<b>",
                [b'!', ..] => tag = "th",
                [b'~', ..] => attributes += " bgcolor=#cceeff",
                _ => return format!("<{tag}{attributes}>{bold}{text}"),
            }
            text = &text[1..];
        }
    };
    let row = |line: &str| "<tr>".to_owned() + &String::from_iter(line.trim().split('|').map(cell));
    "<table>".to_owned() + &String::from_iter(sketch.lines().map(row))
}

/// Titles in brackets, then the keys and the rows, then notes in braces.
fn describe(part: &Part<'_>) -> String {
    let titles = part.titles().map(|title| format!("[{}]", title.text()));
    let rows = part.rows().map(|row| Vec::from_iter(row.map(|value| value.text())).join("|"));
    let notes = part.notes().map(|note| format!("{{{}}}", note.text()));
    Vec::from_iter(titles.chain([part.keys().join("|")]).chain(rows).chain(notes)).join("; ")
}

#[track_caller]
pub fn assert_tidy(cases: &[(&str, &str)]) {
    let mut faults = String::new();
    for &(sketch, expected) in cases {
        let document = parse(&html(sketch));
        let tables = extract::tables(&document, &Default::default()).unwrap();
        let table = tables.all().next().unwrap();
        let tidy = Tidy::new(table, &Default::default(), &document.budget()).unwrap();
        let found = Vec::from_iter(tidy.parts().iter().map(describe)).join(" // ");
        if found != expected {
            faults += &format!("\n{sketch:?}\n gives {found}\n   not {expected}");
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn signs_join_their_numbers() {
    assert_tidy(&[
        ("|2>A||2>B\nx|$|1,2|)|$|—\ny||(3|)%||N/A|%", "column 1|A|B; x|$1,2)|$—; y|(3)%|N/A%"),
        (
            "Posten|2>2031|2>2030\nUmsatz|1.200,5|€|900,0|€",
            "Posten|2031|2030; Umsatz|1.200,5€|900,0€",
        ),
        ("*Qty|*2>Price\n5|€|2.50\n6|€|3.50", "Qty|Price; 5|€2.50; 6|€3.50"),
        ("|4>A\nx|$|(|5|)", "column 1|A; x|$(5)"),
        ("\u{200B}|2>A|\u{200B}\nx|$|\u{200B}5 |\u{200B}\n\u{200B}", "column 1|A; x|$5"),
        ("|2>A\nx|(1.5|)(a)\ny|2|%\nz|30|bps", "column 1|A; x|(1.5)(a); y|2%; z|30 bps"),
        (
            "|2>A|2>B\nx|RMB|1,200|US$|170\ny|2>300|2>42",
            "column 1|A|B; x|RMB 1,200|US$170; y|300|42",
        ),
        ("|2>2031|2>2030\nx|$|2000|$|1999", "column 1|2031|2030; x|$2000|$1999"),
    ]);
}

#[test]
fn values_stay_apart() {
    assert_tidy(&[
        ("Item|Currency|Sum\nx|$|5\ny|€|6", "Item|Currency|Sum; x|$|5; y|€|6"),
        ("Item|Level|Unit\nx|45|%\ny|20|°C", "Item|Level|Unit; x|45|%; y|20|°C"),
        ("|2>Range\nx|10|20", "column 1|Range|Range (2); x|10|20"),
        ("Item|Debit|Credit\nx|5|\ny||6", "Item|Debit|Credit; x|5|; y||6"),
        ("|2>A|2>B\nx|$|||7", "column 1|A|B; x|$|7"),
    ]);
}

#[test]
fn columns_are_those_that_a_reader_sees() {
    assert_tidy(&[
        ("2>|A|B\n2>x|1|2\n|y|3|4\nz||5|6", "column 1|A|B; x|1|2; y|3|4; z|5|6"),
        ("||A|B\nx||1|2\n|y|3|4", "column 1|A|B; x|1|2; y|3|4"),
        ("|*A||*B|\nx||1.5||2.5\ny||3.5||4.5", "column 1|A|B; x|1.5|2.5; y|3.5|4.5"),
        ("Item|2>Sum\nx|1.50|\ny||2.50", "Item|Sum; x|1.50; y|2.50"),
        (
            "Item|Qty|Sum\nx|1|2.50\n2>Total|2.50\nPaid|2>2.00",
            "Item|Qty|Sum; x|1|2.50; Total||2.50; Paid||2.00",
        ),
        ("|A|B\n2vx||\n1|2", "column 1|A|B; x|1|2"),
    ]);
}

#[test]
fn stacked_headers_are_found() {
    assert_tidy(&[
        (
            "||Weighted\n|Number of|average\n(in thousands)|shares|price\nx|1|2",
            "(in thousands)|Number of / shares|Weighted / average / price; x|1|2",
        ),
        (
            "|*2>Year\n|*2031|*2030\n|2>(in millions)\nSales:\nx|1|2",
            "[(in millions)]; column 1|Year / 2031|Year / 2030; Sales:||; x|1|2",
        ),
        (
            "Freight|2>Quarter|2>Half\nMillions|2031|Change|2031|Change\nx|1|2|3|4",
            "Freight / Millions|Quarter / 2031|Quarter / Change|Half / 2031|Half / Change; x|1|2|3|4",
        ),
        ("|2031|2030\n|£m|£m\nx|1|2", "column 1|2031 / £m|2030 / £m; x|1|2"),
        ("|*2>Change\n|*$|*%\nx|1|2", "column 1|Change / $|Change / %; x|1|2"),
        (
            "|North||South|\nItem|Qty|Sum|Qty|Sum\nx|1|2|3|4",
            "Item|North / Qty|North / Sum|South / Qty|South / Sum; x|1|2|3|4",
        ),
        (
            "2v項目|2>2031年3月期\n金額|比率\n売上|△1,200|4.5%",
            "項目|2031年3月期 / 金額|2031年3月期 / 比率; 売上|△1,200|4.5%",
        ),
        ("!Size|!36|!38\nChest|90|96", "Size|36|38; Chest|90|96"),
        ("|1 Year|3 Years\nFund|4.5%|6%", "column 1|1 Year|3 Years; Fund|4.5%|6%"),
        (
            "|31.12.2031|31.12.2030\nKasse|1.200|900",
            "column 1|31.12.2031|31.12.2030; Kasse|1.200|900",
        ),
        ("Item|Sum\nx|2.50\ny|1.20", "Item|Sum; x|2.50; y|1.20"),
        ("|2031\nx|$1,200", "column 1|2031; x|$1,200"),
        ("|*2031|(1)|*2030\nx|5||6", "column 1|2031|(1)|2030; x|5||6"),
    ]);
}

#[test]
fn rows_of_data_are_not_headers() {
    assert_tidy(&[
        (
            "|2031|2030\nTerm|5 years|6 years\nRate|4%|5%",
            "column 1|2031|2030; Term|5 years|6 years; Rate|4%|5%",
        ),
        ("|*A|*B\nRating|AA|AB\nRate|4%|5%", "column 1|A|B; Rating|AA|AB; Rate|4%|5%"),
        (
            "|2031|2030\nx|4%|5%\nUntil|2036|2035\ny|1%|2%",
            "column 1|2031|2030; x|4%|5%; Until|2036|2035; y|1%|2%",
        ),
        ("|*A|*B\nx|1|2\n*y|*n/a|*n/a\nz|3|4", "column 1|A|B; x|1|2; y|n/a|n/a; z|3|4"),
        (
            "|*Place|*A|*B\nx|p|1|2\n*Other:|*Where\ny|q|3|4",
            "column 1|Place|A|B; x|p|1|2; Other:|Where||; y|q|3|4",
        ),
        ("Bolt|2000|1950\nNut|300|20", "column 1|column 2|column 3; Bolt|2000|1950; Nut|300|20"),
        (
            "Ann|2031-01-02|Oslo\nBo|2031-03-04|Rome",
            "column 1|column 2|column 3; Ann|2031-01-02|Oslo; Bo|2031-03-04|Rome",
        ),
        ("!A|!B\n~a|~b\nc|d\n~e|~f\ng|h", "A|B; a|b; c|d; e|f; g|h"),
        ("~name|~Pump\ncolour|red\n~make|~Acme", "name|colour|make; Pump|red|Acme"),
        ("*2>Name|*City\nAnn|Lee|Oslo", "Name|Name (2)|City; Ann|Lee|Oslo"),
        ("2032|$|1,200\n2033||900\nLater||5", "2032|2033|Later; $1,200|900|5"),
    ]);
}

#[test]
fn titles_and_sections_are_set_apart() {
    assert_tidy(&[
        (
            "Acme\nMarch\n\nItem|Qty|Sum\nx|1|2\n3>Page 1",
            "[Acme]; [March]; Item|Qty|Sum; x|1|2; {Page 1}",
        ),
        ("From:|May\nTo:|June\n\nItem|Qty|Sum\nx|1|2", "From|To; May|June // Item|Qty|Sum; x|1|2"),
        ("!A|!B\n1|2\n!A|!B\n3|4\n!A|!B", "A|B; 1|2; 3|4"),
        ("!A|!B\n1|2\n!C|!D\n3|4", "A|B; 1|2 // C|D; 3|4"),
        (
            "2>One\n~A|~B\nx|y\n2>Two\n~A|~B\n2>Three\n~C|~D\n3|4",
            "[One]; A|B; x|y // [Two]; A|B // [Three]; C|D; 3|4",
        ),
        (
            "|2>May\n|A|B\nx|1|2\n|2>June\nx|3|4",
            "column 1|May / A|May / B; x|1|2 // column 1|June / A|June / B; x|3|4",
        ),
        (
            "|2>May\n|A|B\nx|1|2\n\n|2>June\n|A|B\nx|3|4",
            "column 1|May / A|May / B; x|1|2 // column 1|June / A|June / B; x|3|4",
        ),
        ("|A|B\n|2>Assets\nx|1|2", "column 1|A|B; Assets||; x|1|2"),
        (
            "*2>Bill to\nName|Ann\n*2>Ship to\nName|Bo",
            "[Bill to]; Name; Ann // [Ship to]; Name; Bo",
        ),
        ("*2>Account: 7|*May\n~No|~Item|~Sum\n1|x|2", "[Account: 7]; [May]; No|Item|Sum; 1|x|2"),
    ]);
}

#[test]
fn a_column_of_one_code_joins_the_numbers_of_its_name() {
    assert_tidy(&[
        (
            "|2>2031|2>2030\nx|CHF|1,200|CHF|1,100\ny||(300)||(200)",
            "column 1|2031|2030; x|CHF 1,200|CHF 1,100; y|(300)|(200)",
        ),
        ("科目|2>当期\n売上|1,234|円\n利益|200|円", "科目|当期; 売上|1,234 円; 利益|200 円"),
        ("!Item|!Sum|!Unit\nx|5|kr\ny|6|kr", "Item|Sum|Unit; x|5|kr; y|6|kr"),
        ("!Team|2>!Result\nx|W|3\ny|L|1", "Team|Result|Result (2); x|W|3; y|L|1"),
        ("!Item|2>!Stock\nx|5|Yes\ny|6|Yes", "Item|Stock|Stock (2); x|5|Yes; y|6|Yes"),
        ("!Item|3>!Age\nx|1|to|2\ny|3|to|4", "Item|Age|Age (2)|Age (3); x|1|to|2; y|3|to|4"),
    ]);
}

#[test]
fn years_of_any_script_or_era_are_a_header() {
    assert_tidy(&[
        ("البند|٢٠٣١|٢٠٣٠\nالربح|١٬٢٣٤|٣٠", "البند|٢٠٣١|٢٠٣٠; الربح|١٬٢٣٤|٣٠"),
        (
            "|２０３１|２０３０\n売上|１，２３４|３０",
            "column 1|２０３１|２０３０; 売上|１，２３４|３０",
        ),
        ("Item|2567|2566\nx|1,200|1,100", "Item|2567|2566; x|1,200|1,100"),
        ("x|2567|2566\ny|1200|1100", "column 1|column 2|column 3; x|2567|2566; y|1200|1100"),
    ]);
}
