//! Every way in gives the same events, and the same error at a limit.

use std::io::{self, Read};

use nomhtml::{
    Event, Events, Limit, LimitError, Limits, Modes, Options, Parser, ReadError, Reader,
};

type Outcome = (Vec<Event<'static>>, Option<LimitError>);

const PIECES: [&str; 24] = [
    "<",
    ">",
    "</",
    "/>",
    "a",
    "é",
    "😀",
    " ",
    "\r",
    "\n",
    "\0",
    "=",
    "'",
    "&amp",
    "&#65;",
    "<p>",
    "<A b=c D>",
    "<!--",
    "-->",
    "<?x ",
    "<svg>",
    "<style>",
    "<![CDATA[",
    "<!doctype ",
];

/// Gives at most `size` bytes a read, and fails in turn with each of `errors` in between.
struct Trickle<'a, E> {
    bytes: &'a [u8],
    size: usize,
    errors: E,
}

impl<E: Iterator<Item = Option<io::ErrorKind>>> Read for Trickle<'_, E> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.errors.next().flatten() {
            Some(kind) => Err(kind.into()),
            None => (&mut self.bytes).take(self.size as u64).read(buffer),
        }
    }
}

fn iterate(html: &str, options: Options) -> Outcome {
    let mut outcome = Outcome::default();
    for event in Events::new(html, options) {
        assert_eq!(outcome.1, None, "nothing follows an error");
        match event {
            Ok(event) => outcome.0.push(event.into_owned()),
            Err(error) => outcome.1 = Some(error),
        }
    }
    outcome
}

/// Feeds characters as text and as bytes in turn if `size` is 0, and otherwise bytes.
fn push(parser: &mut Parser, html: &str, size: usize) -> Outcome {
    let mut events = Vec::new();
    let mut keep = |event: &Event| events.push(event.to_static());
    let results: Vec<_> = if size == 0 {
        let characters = html.split_inclusive(|_| true).enumerate();
        characters
            .map(|(index, text)| match index % 2 {
                0 => parser.feed(text, &mut keep),
                _ => parser.feed_bytes(text.as_bytes(), &mut keep),
            })
            .collect()
    } else {
        let chunks = html.as_bytes().chunks(size);
        chunks.map(|chunk| parser.feed_bytes(chunk, &mut keep)).collect()
    };
    let closed = parser.close(&mut keep);
    let mut from_first_error = results.iter().skip_while(|result| result.is_ok());
    assert!(from_first_error.all(|result| *result == closed));
    (events, closed.err())
}

fn read(html: &str, options: Options, size: usize, pulls: usize) -> Outcome {
    let errors = [None, Some(io::ErrorKind::Interrupted), Some(io::ErrorKind::WouldBlock)];
    let source = Trickle { bytes: html.as_bytes(), size, errors: errors.into_iter().cycle() };
    let mut reader = Reader::with_options(source, options);
    let mut outcome = Outcome::default();
    loop {
        // After `pulls` events, the rest are pushed.
        let next = if outcome.0.len() < pulls {
            reader.next_event()
        } else {
            let pushed = reader.for_each(|event| outcome.0.push(event.to_static()));
            pushed.map(|()| None)
        };
        match next {
            Ok(Some(event)) => outcome.0.push(event.into_owned()),
            Ok(None) => return outcome,
            Err(ReadError::Limit(error)) => assert_eq!(outcome.1.replace(error), None),
            Err(ReadError::Io(error)) => assert_eq!(error.kind(), io::ErrorKind::WouldBlock),
            Err(other) => panic!("{other}"),
        }
    }
}

fn with_limits(limits: Limits) -> Options {
    Options { limits, ..Options::default() }
}

#[test]
fn all_interfaces_agree() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let pieces = (0..random.usize(..14)).map(|_| PIECES[random.usize(..PIECES.len())]);
        let html: String = pieces.collect();
        let mut limits = Limits::default();
        match random.u8(..6) {
            0 => limits.total_bytes = Some(random.u64(..30)),
            1 => limits.events = Some(random.u64(..5)),
            2 => limits.token_bytes = random.usize(..12),
            _ => {}
        }
        let options = Options {
            modes: random.choice([Modes::Browser, Modes::ByName]).unwrap(),
            convert_charrefs: random.bool(),
            errors: random.bool(),
            positions: random.bool(),
            ..with_limits(limits)
        };
        let expected = iterate(&html, options);
        // One parser for all, so that state left over from a document would show.
        let mut parser = Parser::new(options);
        for size in [0, 1, 3, 999] {
            assert_eq!(push(&mut parser, &html, size), expected, "{html:?} {size} {options:?}");
        }
        for size in [1, 4, 999] {
            assert_eq!(
                read(&html, options, size, random.usize(..12)),
                expected,
                "{html:?} {size} {options:?}"
            );
        }
    }
}

#[test]
fn a_reader_agrees_on_a_document_of_many_buffers() {
    let html = "<p class=é>fish &amp; chips</p>\r\n".repeat(9000);
    let events: Result<Vec<_>, _> = Reader::new(html.as_bytes()).into_owned_events().collect();
    assert!(events.unwrap() == iterate(&html, Options::default()).0);
}

#[test]
fn the_caps_allow_exactly_their_number() {
    let html = "<a><b>text";
    let bytes = |max| with_limits(Limits { total_bytes: Some(max), ..Limits::default() });
    let events = |max| with_limits(Limits { events: Some(max), ..Limits::default() });
    let error = |limit, max, offset| Some(LimitError { limit, max, offset });
    for (options, count, expected) in [
        (bytes(10), 3, None),
        (bytes(9), 2, error(Limit::TotalBytes, 9, 9)),
        (events(3), 3, None),
        (events(2), 2, error(Limit::Events, 2, 6)),
    ] {
        let (events, error) = iterate(html, options);
        assert_eq!((events.len(), error), (count, expected));
    }
}

#[test]
fn reset_abandons_the_document() {
    let mut parser = Parser::default();
    parser.feed_bytes(b"<svg><a b='\xc3", |_| {}).unwrap();
    parser.reset();
    let html = "<style><b>";
    assert_eq!(push(&mut parser, html, 99), iterate(html, Options::default()));
}

#[test]
fn flush_delivers_only_the_text_that_is_decided() {
    let cases = [
        ("a&amp;b", "a&b"),
        ("<p>a\r", "a"),
        ("a&am", "a"),
        ("a</", "a"),
        ("a<b c", "a"),
        ("<script>a", ""),
    ];
    for (html, expected) in cases {
        let (mut parser, text) = (Parser::default(), std::cell::RefCell::new(String::new()));
        let keep = |event: &Event<'_>| {
            if let Event::Text(event) = event {
                text.borrow_mut().push_str(&event.data);
            }
        };
        parser.feed(html, keep).unwrap();
        parser.flush(keep).unwrap();
        assert_eq!(*text.borrow(), expected, "{html}");

        parser.parse("\np;>", keep).unwrap();
        let flushed = text.take();
        parser.parse(&format!("{html}\np;>"), keep).unwrap();
        assert_eq!(flushed, text.take(), "{html}");
    }
}
