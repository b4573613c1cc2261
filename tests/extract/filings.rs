//! The ways in which filing agents and word processors set out financial statements and forms.

use nomhtml::extract::{self, Tidy, View};

use super::parse;
use super::tidy::{assert_tidy, html};

#[test]
fn one_statement_reads_the_same_in_every_layout() {
    let zero_width =
        "_|_|*2>2031|_|*2>2030\nSales|_|$|1,200|_|$|900\n_|_|_|_|_|_|_\nLoss|_|_|(35)|_|_|—";
    let zero_width = zero_width.replace('_', "\u{200B}");
    let sketches = [
        // Three cells for everything, and an amount without a sign spans two.
        "3>|*3>2031|3>|*3>2030\n3>Sales|$|1,200||3>|$|900|\n3>Loss|2>(35)||3>|2>—|",
        // A cell for the closing bracket, outside the name.
        "||*2>2031|||*2>2030|\nSales||$|1,200|||$|900|\nLoss|||(35|)|||—|",
        &zero_width,
        // Rules in rows of their own.
        "|2>2031||2>2030\n|2><hr>||2><hr>\nSales|$|1,200||$|900\nLoss||(35|)||—",
        "|2031|2030\n|------|------\nSales|$1,200|$900\nLoss|(35)|—\n|======|======",
        // A name over the sign, over the number, or right of it.
        "|2031|||2030|\nSales|$|1,200||$|900\nLoss||(35|)||—",
        "||2031|||2030\nSales|$|1,200||$|900\nLoss||(35|)||—",
        "|||2031||2030\nSales|$|1,200||$|900\nLoss||(35|)||—",
        // A sign far from its number, and a row that is one cell out.
        "|*4>2031|*4>2030\nSales|$|||1,200|$|||900\nLoss||||(35)||||—",
        "|*2>2031||*2>2030|\nSales|$|1,200||$|900|\nLoss|||(35)|||—",
        // Labels indented by cells.
        "3>|*2>2031|*2>2030\n|2>Sales|$|1,200|$|900\n||Loss|2>(35)|2>—",
    ];
    let expected = "column 1|2031|2030; Sales|$1,200|$900; Loss|(35)|—";
    assert_tidy(&sketches.map(|sketch| (sketch, expected)));
}

#[test]
fn an_amount_is_one_however_far_it_is_from_its_currency() {
    let gap = "\u{A0}".repeat(20);
    let sketch = format!("|2031|2030\nx|${gap}1,200|${gap}—");
    assert_tidy(&[(&sketch, &format!("column 1|2031|2030; x|${gap}1,200|${gap}—"))]);
}

#[test]
fn a_number_takes_one_currency() {
    assert_tidy(&[
        ("|*2>A|*2>B\nx|$|5|$|\ny||6||7", "column 1|A|B; x|$5|$; y|6|7"),
        ("|*2>A|*2>B\nx|$|5|6|€", "column 1|A|B; x|$5|6€"),
        ("|*3>A|*B\nx|$|5|$|6", "column 1|A|B; x|$5|$6"),
        ("|*2>A|*2>B\nx|U.S.$|5|Rs.|900\ny||6||7", "column 1|A|B; x|U.S.$5|Rs. 900; y|6|7"),
    ]);
}

#[test]
fn footnotes_and_their_marks_make_no_columns_or_rows() {
    assert_tidy(&[
        (
            "|*2>A||*2>B|\nx|$|1,200|(1)|$|900|*\ny||(30|)||20|(b)(c)",
            "column 1|A|B; x|$1,200 (1)|$900*; y|(30)|20 (b)(c)",
        ),
        ("*2>Item|*Sum\nx|[a]|5\ny||6", "Item|Sum; x [a]|5; y|6"),
        // These are amounts.
        ("|*A|*B\nx|5|(1)\ny|6|(2)", "column 1|A|B; x|5|(1); y|6|(2)"),
        ("|*2>A\nx|5|(1)\ny|6|7", "column 1|A|A (2); x|5|(1); y|6|7"),
        ("|*3>A\nx|5|(1)|%", "column 1|A|A (2); x|5|(1)%"),
        ("|*2>A\nx|5|(12)", "column 1|A|A (2); x|5|(12)"),
        ("|A|B\nx (1)|1|2\n(1) Restated.||", "column 1|A|B; x (1)|1|2; {(1) Restated.}"),
        ("|A|B\n(a) x|1|2\n(b) y||", "column 1|A|B; (a) x|1|2; (b) y||"),
    ]);
}

#[test]
fn a_raised_mark_in_its_own_cell_joins_what_it_follows() {
    let lifted = "<span style='position:relative;top:-3pt'>";
    assert_tidy(&[
        (
            &format!("May|Gross|{lifted}4|Net|\nx|$9||$7|{lifted}2\ny|(3)|{lifted}a,b|1|"),
            "May|Gross^4|Net; x|$9|$7^2; y|(3)^a,b|1",
        ),
        (
            "|*2>2031|<sup>(1)|*2>2030||\nx|$|(5|)|$|(6|)|<sup>7",
            "column 1|2031 (1)|2030; x|$(5)|$(6)^7",
        ),
        ("*Item|*Note|*Sum\nx|<sup>3|5", "Item|Note|Sum; x|3|5"),
        ("<sup>1|Restated\n<sup>2|Net", "1|2; Restated|Net"),
    ]);
}

#[test]
fn small_losses_and_dashes_beside_words_are_data() {
    assert_tidy(&[
        (
            "|*Line|*Sum\nx|Fees|10\n*y|*Tax|*(3)\nz|Rent|20",
            "column 1|Line|Sum; x|Fees|10; y|Tax|(3); z|Rent|20",
        ),
        (
            "|*2>Owed|*Due\n|*Now|*Later|\nx|—|—|May\ny|4|3|June",
            "column 1|Owed / Now|Owed / Later|Due; x|—|—|May; y|4|3|June",
        ),
        (
            "|2>A|2>B\nx|$|1 to 2|$|5 million\ny|$|3|$|4",
            "column 1|A|B; x|$1 to 2|$5 million; y|$3|$4",
        ),
        ("|*3>Range\nx|2.1|% -|4%", "column 1|Range|Range (2); x|2.1% -|4%"),
    ]);
}

#[test]
fn a_header_keeps_its_upper_lines() {
    assert_tidy(&[
        (
            "At May 1:|*2>Old|*2>New\nGrade:|*A|*B|*A|*B\nx|1|2|3|4",
            "At May 1 / Grade|Old / A|Old / B|New / A|New / B; x|1|2|3|4",
        ),
        ("*Assets:|*2>Value\n|*2031|*2030\nx|$1|$2", "Assets|Value / 2031|Value / 2030; x|$1|$2"),
        ("||*90\n*Loans|*Current|*days late\nx|$1|$2", "Loans|Current|90 / days late; x|$1|$2"),
        (
            "|*2>Stock|\n|*2>$1.00 par|*Paid\n|*Count|*Sum|*in\nx|1|$2|$3",
            "column 1|Stock / $1.00 par / Count|Stock / $1.00 par / Sum|Paid / in; x|1|$2|$3",
        ),
        ("||a\n||b\n||c\n||d\n||e\n|Cost|f\nx|1|2", "column 1|Cost|a / b / c / d / e / f; x|1|2"),
    ]);
}

#[test]
fn a_header_for_some_columns_leaves_the_others_their_names() {
    assert_tidy(&[
        (
            "|||*2031|*2030\nCash|||$5|$6\n|*2031|*2030||\nShares|1,100|1,000|$7|$8",
            "column 1|2031|2030; Cash|$5|$6 // column 1|2031|2030|2031 (2)|2030 (2); Shares|1,100|1,000|$7|$8",
        ),
        (
            "|*Cost|*Value|*Cost|*Value\n|*2>2031|*2>2030\nx|$1|$2|$3|$4\n|*2>2029|*2>2028\nx|$5|$6|$7|$8",
            "column 1|Cost / 2031|Value / 2031|Cost / 2030|Value / 2030; x|$1|$2|$3|$4 // \
         column 1|Cost / 2029|Value / 2029|Cost / 2028|Value / 2028; x|$5|$6|$7|$8",
        ),
    ]);
}

#[test]
fn numbers_name_columns_that_nothing_else_does() {
    assert_tidy(&[
        (
            "|*2>Rate\n|*+1%|*-1%\nx|$1,200|$(900)",
            "column 1|Rate / +1%|Rate / -1%; x|$1,200|$(900)",
        ),
        ("(millions)|1|2|All\nx|$5|$6|$11", "(millions)|1|2|All; x|$5|$6|$11"),
        ("*Grade|*1|*2|*All\nx|$5|$6|$11", "Grade|1|2|All; x|$5|$6|$11"),
        ("|&lt;620|620-659|660+\nx|$5|$6|$7", "column 1|<620|620-659|660+; x|$5|$6|$7"),
        ("Score|&lt;620|620-659|All\nx|$5|$6|$11", "Score|<620|620-659|All; x|$5|$6|$11"),
        ("|Level|Level\n|1|2\nx|$5|$6", "column 1|Level / 1|Level / 2; x|$5|$6"),
        ("|Shares|$.01 par|Total\nx|5|$6|$7", "column 1|Shares|$.01 par|Total; x|5|$6|$7"),
        ("€ 1,000|2031|2030\nx|1,200|900", "€ 1,000|2031|2030; x|1,200|900"),
        ("|*1|*2\nx|$5|$6\n|*1|*2\ny|$7|$8", "column 1|1|2; x|$5|$6; y|$7|$8"),
        // These are rows.
        ("|*A|*B\n|*1|*2\nx|5|6", "column 1|A|B; |1|2; x|5|6"),
        ("|*$7,400|*1,260\nx|5|6", "column 1|column 2|column 3; |$7,400|1,260; x|5|6"),
        ("|1|2\n3|4|5", "column 1|column 2|column 3; |1|2; 3|4|5"),
    ]);
}

#[test]
fn plain_names_may_be_broken_over_rows() {
    assert_tidy(&[
        (
            "Options|||Mean\n||Mean|time\n(thousands)|Shares|price|left\nx|1|$2|3",
            "Options / (thousands)|Shares|Mean / price|Mean / time / left; x|1|$2|3",
        ),
        (
            "||Final||Book\nType|Index|date|Pledge|value\nLoan|Base|May|None|$5",
            "Type|Index|Final / date|Pledge|Book / value; Loan|Base|May|None|$5",
        ),
        ("Kind||Mean\n||sale\n|Count|price\nx|1|$2", "Kind|Count|Mean / sale / price; x|1|$2"),
        ("|2>All\n|All|New\nx|1|2", "column 1|All / All|All / New; x|1|2"),
        ("As of:|May\n|Sum|%\nx|1|2", "As of; May // column 1|Sum|%; x|1|2"),
        ("|*A|*B\nx|$—|$—\ny|1|2", "column 1|A|B; x|$—|$—; y|1|2"),
        ("|*A|*B|*C\nx|Oslo|$—|$—\ny|Rome|1|2", "column 1|A|B|C; x|Oslo|$—|$—; y|Rome|1|2"),
        ("A|B|2>5/1/31\nx|Oslo|$|—\ny|Rome||2", "A|B|5/1/31; x|Oslo|$—; y|Rome|2"),
        ("!A|!B\nx|none|later\ny|1|2", "A|B|column 3; x|none|later; y|1|2"),
        ("|*2031|*2030\nSales|£m|£m\nx|1|2", "Sales|2031 / £m|2030 / £m; x|1|2"),
        ("|2031|2030\nUntil|2035|2036\nx|$1|$2", "column 1|2031|2030; Until|2035|2036; x|$1|$2"),
        (
            "|1 May 2031|1 May 2030\nTerm|5 years|6 years\nx|4%|5%",
            "column 1|1 May 2031|1 May 2030; Term|5 years|6 years; x|4%|5%",
        ),
    ]);
}

#[test]
fn no_amount_is_left_under_the_names_of_another_period() {
    assert_tidy(&[
        (
            "May 2031|2031|Prior|All\nx|$1|$2|$3\nMay 2030|2030|Prior|All\nx|$4|$5|$9",
            "May 2031|2031|Prior|All; x|$1|$2|$3 // May 2030|2030|Prior|All; x|$4|$5|$9",
        ),
        (
            "May|2031|2030|All\nx|$1|$2|$3\n\nJune|2030|2029|Sum\nx|$4|$5|$9",
            "May|2031|2030|All; x|$1|$2|$3 // June|2030|2029|Sum; x|$4|$5|$9",
        ),
        (
            "Debt|2031|2030\nx|$1|$2\n\nPrice|Low|High|Mean\ny|$1|$3|$2",
            "Debt|2031|2030; x|$1|$2 // Price|Low|High|Mean; y|$1|$3|$2",
        ),
        (
            "|*2031|*2030\n|$|$\nx|1|2\n|%|%\ny|3|4",
            "column 1|2031 / $|2030 / $; x|1|2 // column 1|2031 / %|2030 / %; y|3|4",
        ),
    ]);
}

#[test]
fn forms_have_no_header() {
    assert_tidy(&[
        (
            "*Ohio|*12-345\n(Home state)|(Tax number)\n*1 High St|*44101\n(Address)|(Post code)",
            "(Home state)|(Tax number)|(Address)|(Post code); Ohio|12-345|1 High St|44101",
        ),
        ("*Length|*Width\n(m)|(cm)\n1|2", "Length / (m)|Width / (cm); 1|2"),
        ("Large|☒|Small|☐\nNew|☐", "Large|Small|New; ☒|☐|☐"),
        (
            "May 1|2>Acme\n|By:|Ann\n||Chief",
            "column 1|column 2|column 3; May 1|Acme|Acme; |By:|Ann; ||Chief",
        ),
    ]);
}

#[test]
fn two_columns_of_words_have_a_header_if_it_is_emphasised() {
    let style = "<p style='TEXT-DECORATION: underline solid'>";
    assert_tidy(&[
        ("<i>Name|<i>Place\nAcme|Ohio", "Name|Place; Acme|Ohio"),
        (&format!("<u>Name|{style}Place\nAcme|Ohio"), "Name|Place; Acme|Ohio"),
        ("<i>Name|Acme\nPlace|Ohio", "Name|Place; Acme|Ohio"),
        ("<i>Name|<i>Acme\n<i>Place|<i>Ohio", "Name|Place; Acme|Ohio"),
    ]);
}

#[test]
fn a_table_that_continues_another_has_its_keys() {
    let last_keys = |page: &str| {
        let document = parse(page);
        let tables = extract::tables(&document, &Default::default()).unwrap();
        let tidy = Tidy::new(tables.all().last().unwrap(), &Default::default(), &document.budget());
        tidy.unwrap().parts()[0].keys().join("|")
    };
    let [head, other, rest, wider] =
        ["!A|!B|!C", "D|E|F\nx|1|2", "y|3|4", "y|3|4|5"].map(|sketch| html(sketch) + "</table>");
    assert_eq!(last_keys(&format!("{head}<p>- 7 -<hr>{rest}")), "A|B|C");
    assert_eq!(last_keys(&format!("{head}{other}{}", rest.repeat(2000))), "D|E|F");
    assert_eq!(last_keys(&format!("{head}{other}")), "D|E|F");
    let captioned = rest.replace("<table>", "<table><caption>Costs</caption>");
    for unrelated in [format!("<p>Costs{rest}"), wider, captioned] {
        assert!(last_keys(&format!("{head}{unrelated}")).starts_with("column 1|"), "{unrelated}");
    }
}

#[test]
fn markdown_drops_spacers_of_zero_width_and_keeps_pictures() {
    let sketch = "!A|\u{200B}|!B\nx|\u{200B}|<img src=i>\n\u{200B}|\u{200B}|\u{200B}\ny|\u{200B}|2";
    let document = parse(&html(sketch));
    let resolver = extract::Resolver::new(&document, None);
    let markdown = extract::markdown(document.root(), View::default(), &resolver).unwrap();
    assert_eq!(markdown, "| A | B |\n| --- | --- |\n| x | ![](i) |\n| y | 2 |\n");
}
