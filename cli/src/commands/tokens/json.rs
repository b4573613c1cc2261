//! Writes events as JSON Lines. It gives the same bytes as the events' `Serialize`, several times
//! faster, because the keys are constants that need no escaping.

use nomhtml::{Event, StartTag};

use super::escape::push_escaped;

pub struct EventWriter {
    /// `"file":"NAME",` or nothing.
    label: Vec<u8>,
    positions: bool,
}

impl EventWriter {
    pub fn new(label: String, positions: bool) -> Self {
        Self { label: label.into(), positions }
    }

    #[inline(never)]
    pub fn write(&self, event: &Event<'_>, output: &mut Vec<u8>) {
        output.push(b'{');
        if !self.label.is_empty() {
            output.extend_from_slice(&self.label);
        }
        let line = Line(output).content(event);
        let line = if self.positions { line.place(event) } else { line };
        line.raw("}\n");
    }
}

struct Line<'a>(&'a mut Vec<u8>);

impl Line<'_> {
    #[inline(always)]
    fn content(self, event: &Event<'_>) -> Self {
        match event {
            Event::StartTag(tag) => self.start_tag(tag),
            Event::EndTag(tag) => {
                self.raw(r#""type":"end_tag","name":""#).text(&tag.name).raw("\"")
            }
            Event::Text(text) => self.raw(r#""type":"text","data":""#).text(&text.data).raw("\""),
            Event::CharRef(reference) => self
                .raw(r#""type":"charref","source":"#)
                .string(Some(&reference.source))
                .raw(r#","data":"#)
                .string(Some(&reference.data)),
            Event::Comment(comment) => {
                self.raw(r#""type":"comment","data":"#).string(Some(&comment.data))
            }
            Event::Doctype(doctype) => self
                .raw(r#""type":"doctype","name":"#)
                .string(doctype.name.as_deref())
                .raw(r#","public_id":"#)
                .string(doctype.public_id.as_deref())
                .raw(r#","system_id":"#)
                .string(doctype.system_id.as_deref())
                .raw(r#","force_quirks":"#)
                .boolean(doctype.force_quirks),
            Event::Instruction(instruction) => self
                .raw(r#""type":"pi","target":"#)
                .string(Some(&instruction.target))
                .raw(r#","data":"#)
                .string(Some(&instruction.data)),
            Event::Error(error) => self
                .raw(r#""type":"error","code":"#)
                .string(Some(error.code.as_str()))
                .line_and_column(event),
        }
    }

    #[inline(always)]
    fn start_tag(self, tag: &StartTag<'_>) -> Self {
        let mut line =
            self.raw(r#""type":"start_tag","name":""#).text(&tag.name).raw(r#"","attrs":{"#);
        for (index, attribute) in tag.attributes.iter().enumerate() {
            line = if index == 0 { line.raw("\"") } else { line.raw(",\"") };
            line = line.text(attribute.name);
            line = match attribute.value {
                Some(value) => line.raw(r#"":""#).text(value).raw("\""),
                None => line.raw(r#"":null"#),
            };
        }
        line.raw(r#"},"self_closing":"#).boolean(tag.self_closing)
    }

    fn place(self, event: &Event<'_>) -> Self {
        let span = event.span();
        let line = self.raw(r#","start":"#).number(span.start);
        let line = line.raw(r#","end":"#).number(span.end);
        match event {
            Event::Error(_) => line,
            _ => line.line_and_column(event),
        }
    }

    fn line_and_column(self, event: &Event<'_>) -> Self {
        let Some(position) = event.position() else {
            return self;
        };
        let line = self.raw(r#","line":"#).number(position.line);
        line.raw(r#","column":"#).number(position.column)
    }

    #[inline(always)]
    fn raw(self, json: &str) -> Self {
        self.0.extend_from_slice(json.as_bytes());
        self
    }

    /// The inside of a string.
    #[inline(always)]
    fn text(self, text: &str) -> Self {
        push_escaped(self.0, text);
        self
    }

    fn string(self, text: Option<&str>) -> Self {
        match text {
            Some(text) => self.raw("\"").text(text).raw("\""),
            None => self.raw("null"),
        }
    }

    #[inline(always)]
    fn boolean(self, value: bool) -> Self {
        if value { self.raw("true") } else { self.raw("false") }
    }

    fn number(self, value: u64) -> Self {
        self.raw(itoa::Buffer::new().format(value))
    }
}
