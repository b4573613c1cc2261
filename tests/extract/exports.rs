//! Generated exports, three tables deep, against the data that they were made from.

use fastrand::Rng;
use nomhtml::Limits;
use nomhtml::extract::{self, Records};
use serde_json::{Map, Value};

use super::parse;

const KEYS: [&str; 14] = [
    "name",
    "Part no.",
    "Qty",
    "Größe",
    "prix",
    "数量",
    "Статус",
    "Due date",
    "owner",
    "Lines",
    "unit",
    "Código",
    "notes",
    "Weight (kg)",
];
const WORDS: [&str; 9] =
    ["Pump", "open", "Müller & Söhne", "n/a", "螺栓", "A-100", "stainless steel", "yes", "Oslo"];
const HEADERS: [(&str, &str, &str); 8] = [
    ("<tr>", "<th>", ""),
    ("<thead><tr>", "<td>", ""),
    ("<tr>", "<td><b>", "</b>"),
    ("<tr>", "<td><font size=2><strong>", "</strong></font>"),
    ("<tr style='font-weight: bold'>", "<td>", ""),
    ("<tr bgcolor=#c0c0c0>", "<td>", ""),
    ("<tr>", "<td style='background: navy; color: white'>", ""),
    ("<tr class=head>", "<td>", ""),
];
const LABELS: [(&str, &str); 7] = [
    ("<th>", ""),
    ("<th>", ":"),
    ("<td>", ":"),
    ("<td><b>", "</b>"),
    ("<td><b>", "</b>:&nbsp;"),
    ("<td bgcolor=silver>", ""),
    ("<td>", ""),
];

/// Makes data, and writes it as report generators do, with a new style for each table.
struct Exporter {
    random: Rng,
    html: String,
}

impl Exporter {
    fn one_in(&mut self, n: u8) -> bool {
        self.random.u8(..n) == 0
    }

    fn scalar(&mut self, kind: u8) -> Value {
        let random = &mut self.random;
        Value::from(match kind {
            0 => random.u32(..3000).to_string(),
            1 => format!("{}.{:02}", random.u32(..900), random.u32(..100)),
            2 => format!("2031-{:02}-{:02}", random.u32(1..13), random.u32(1..29)),
            _ => random.choice(WORDS).unwrap().to_owned(),
        })
    }

    /// A list or an object that is `depth` tables deep.
    fn data(&mut self, depth: u8) -> Value {
        let mut keys = KEYS;
        self.random.shuffle(&mut keys);
        let keys = &keys[..self.random.usize(2..6)];
        let kinds: Vec<_> = keys.iter().map(|_| self.random.u8(..6)).collect();
        let nested = (depth > 1).then(|| self.random.usize(..keys.len()));
        let object = |this: &mut Self| {
            let mut value =
                |at| if Some(at) == nested { this.data(depth - 1) } else { this.scalar(kinds[at]) };
            Value::from(Map::from_iter(
                keys.iter().enumerate().map(|(at, &key)| (key.into(), value(at))),
            ))
        };
        match self.random.usize(..5) {
            0 | 1 => object(self),
            rows => (1..rows).map(|_| object(self)).collect(),
        }
    }

    fn write(&mut self, value: &Value) {
        if let Value::String(text) = value {
            return self.html += &text.replace('&', "&amp;");
        }
        let frames = [("", ""); 5].into_iter().chain([
            ("<table><tr><td>", "</table>"),
            ("<table><tr><td>&nbsp;<td><table><tr><td>", "</table><td>&nbsp;</table>"),
            ("<table><tr><td><b>Report</b><tr><td>", "<tr><td>Page 1 of 1</table>"),
            ("<table><tr><td><table><tr><th>Acme</table><tr><td>", "</table>"),
        ]);
        let (before, after) = self.random.choice(Vec::from_iter(frames)).unwrap();
        self.html += before;
        self.html += "<table>";
        let titles = [
            "<caption>Title</caption>",
            "<tr><th colspan=99>Title",
            "<tr><td colspan=99><b>Title</b>",
            "<tr bgcolor=gray><td colspan=99>Title",
        ];
        let (header, spacer) = (self.random.choice(HEADERS).unwrap(), self.one_in(4));
        // A `thead` would be shown above the title.
        if self.one_in(3) && !header.0.contains("thead") {
            self.html += self.random.choice(titles).unwrap();
        }
        let spacer = if spacer { "<td width=8>&nbsp;" } else { "" };
        match value {
            Value::Array(rows) => self.write_list(rows, header, spacer),
            _ => self.write_object(value.as_object().unwrap(), spacer),
        }
        self.html += "</table>";
        self.html += after;
    }

    fn write_list(&mut self, rows: &[Value], (row, open, close): (&str, &str, &str), spacer: &str) {
        self.html += row;
        for key in rows[0].as_object().unwrap().keys() {
            self.html += &format!("{open}{key}{close}{spacer}");
        }
        self.html += "<tbody>";
        let is_striped = self.one_in(3);
        for (at, row) in rows.iter().enumerate() {
            if self.one_in(6) {
                self.html += "<tr><td colspan=99><hr>";
            }
            self.html += if is_striped && at % 2 == 0 { "<tr bgcolor=#eeeeee>" } else { "<tr>" };
            for value in row.as_object().unwrap().values() {
                self.html += "<td>";
                self.write(value);
                self.html += spacer;
            }
        }
    }

    fn write_object(&mut self, object: &Map<String, Value>, spacer: &str) {
        let (open, close) = self.random.choice(LABELS).unwrap();
        for (key, value) in object {
            self.html += &format!("<tr>{open}{key}{close}{spacer}<td>");
            self.write(value);
        }
    }
}

#[test]
fn exports_give_the_data_that_they_were_made_from() {
    const EXPORTS: u64 = 1000;
    let mut wrong = Vec::new();
    for seed in 0..EXPORTS {
        let mut exporter = Exporter { random: Rng::with_seed(seed), html: String::new() };
        let data = exporter.data(3);
        exporter.write(&data);

        let document = parse(&exporter.html);
        let tables = extract::tables(&document, &Default::default()).unwrap();
        let mut json = Vec::new();
        Records::new(tables.top_level(), None, &Limits::default())
            .unwrap()
            .write_list(&mut json)
            .unwrap();
        let found: Value = serde_json::from_slice(&json).unwrap();
        let found = &found[0]["records"];
        if *found != data {
            wrong.push(format!("{}\n gives {found}\n not   {data}\n", exporter.html));
        }
    }
    wrong.sort_by_key(String::len);
    println!("{} of {EXPORTS} are wrong", wrong.len());
    assert!(wrong.len() as u64 * 50 <= EXPORTS, "{}", wrong[..8].concat());
}
