//! The handler's methods.

use nomhtml::{
    CharRef, Comment, Doctype, EndTag, Flow, Handler, HandlerError, HandlerParser, Instruction,
    Options, ParseError, StartTag, Text,
};

/// Notes each call. It stops at `<stop>` and fails at `<fail>`.
#[derive(Debug, Default)]
struct Log(Vec<String>);

type Noted = Result<Flow, &'static str>;

impl Log {
    fn note(&mut self, method: &str, content: &str) -> Noted {
        self.0.push(format!("{method} {content}"));
        Ok(Flow::Continue)
    }
}

impl Handler for Log {
    type Error = &'static str;

    fn start_tag(&mut self, tag: &StartTag) -> Noted {
        match &*tag.name {
            "stop" => Ok(Flow::Stop),
            "fail" => Err("failed"),
            _ => self.note("start", tag.source()),
        }
    }

    fn end_tag(&mut self, tag: &EndTag) -> Noted {
        self.note("end", &tag.name)
    }

    fn data(&mut self, text: &Text) -> Noted {
        self.note("data", &text.data)
    }

    fn cdata(&mut self, text: &Text) -> Noted {
        self.note("cdata", &text.data)
    }

    fn comment(&mut self, comment: &Comment) -> Noted {
        self.note("comment", &comment.data)
    }

    fn declaration(&mut self, doctype: &Doctype) -> Noted {
        self.note("declaration", &doctype.source)
    }

    fn processing_instruction(&mut self, pi: &Instruction) -> Noted {
        self.note("pi", &pi.target)
    }

    fn named_reference(&mut self, name: &str, _: &CharRef) -> Noted {
        self.note("named", name)
    }

    fn numeric_reference(&mut self, number: &str, _: &CharRef) -> Noted {
        self.note("numeric", number)
    }

    fn parse_error(&mut self, error: &ParseError) -> Noted {
        self.note("error", error.code.as_str())
    }
}

#[test]
fn each_event_goes_to_its_method() {
    let options = Options { convert_charrefs: false, errors: true, ..Options::default() };
    let html = "<!doctype html><BR />a&amp;&#x26;<!--c--><?go?><svg><![CDATA[d]]></svg></>";
    let log = HandlerParser::with_options(Log::default(), options).parse(html).unwrap();
    let expected = "declaration <!doctype html>, start <BR />, end br, data a, named amp, \
                    numeric x26, comment c, pi go, start <svg>, cdata d, end svg, \
                    error missing-end-tag-name";
    assert_eq!(log.0.join(", "), expected);
}

#[test]
fn a_stop_skips_the_rest_of_the_document_only() {
    let mut parser = HandlerParser::new(Log::default());
    assert_eq!(parser.feed("<a>"), Ok(Flow::Continue));
    assert_eq!(parser.feed("<stop/><b>"), Ok(Flow::Stop));
    assert_eq!(parser.feed_bytes(b"<c>d"), Ok(Flow::Stop));
    assert_eq!(parser.finish().unwrap().0, ["start <a>"]);
    assert_eq!(parser.parse("e").unwrap().0, ["start <a>", "data e"]);
}

#[test]
fn a_failure_is_the_handler_s_own_error() {
    let mut parser = HandlerParser::new(Log::default());
    assert_eq!(parser.feed("<a><fail><b>"), Err(HandlerError::Handler("failed")));
    assert_eq!(parser.close().unwrap().0, ["start <a>"]);
}
