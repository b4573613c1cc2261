//! The open elements beside each event, through each interface.

use std::convert::Infallible;

use nomhtml::construct::{ImpliedKind, Namespace};
use nomhtml::{Context, Event, Flow, Handler, HandlerParser, Modes, Options, Parser, Reader};

const PAGE: &str = "<ul><li>a<li><svg><g/></svg><br></ul>";

fn describe(context: Context<'_>) -> String {
    let open = context.open().skip(2).map(|it| match it.namespace {
        Namespace::Html => it.name.to_owned(),
        _ => format!("svg:{}", it.name),
    });
    let implied = context.implied().iter().map(|it| match it.kind {
        ImpliedKind::Closed => format!("-{}", it.name),
        _ => format!("+{}", it.name),
    });
    open.chain(implied).collect::<Vec<_>>().join(" ")
}

struct Descriptions(Vec<String>);

impl Handler for Descriptions {
    type Error = Infallible;

    fn in_context(&mut self, _: &Event<'_>, context: Context<'_>) -> Result<Flow, Infallible> {
        self.0.push(describe(context));
        Ok(Flow::Continue)
    }
}

#[test]
fn every_interface_shows_the_same_context() {
    let expected = [
        "ul +html +head -head +body",
        "ul li",
        "ul li",
        "ul li -li",
        "ul li svg:svg",
        "ul li svg:svg",
        "ul li",
        "ul li",
        "-li",
    ];
    let options = Options { implied: true, ..Options::default() };
    let reader = || Reader::with_options(PAGE.as_bytes(), options);
    let [mut pushed, mut read, mut pulled] = [(); 3].map(|()| Vec::new());

    let (mut parser, mut each) =
        (Parser::new(options), |_: &Event, it: Context| pushed.push(describe(it)));
    PAGE.bytes().for_each(|byte| parser.feed_bytes_in_context(&[byte], &mut each).unwrap());
    parser.close_in_context(each).unwrap();
    reader().for_each_in_context(|_, context| read.push(describe(context))).unwrap();
    let mut reader = reader();
    while let Some((_, context)) = reader.next_in_context().unwrap() {
        pulled.push(describe(context));
    }
    let handled =
        HandlerParser::with_options(Descriptions(Vec::new()), options).parse(PAGE).unwrap().0;
    for found in [pushed, read, pulled, handled] {
        assert_eq!(found, expected);
    }
}

#[test]
fn implied_elements_are_listed_only_on_request_and_modes_by_name_track_nothing() {
    for (modes, depth) in [(Modes::Browser, 3), (Modes::ByName, 0)] {
        let mut seen = Vec::new();
        let mut parser = Parser::new(Options { modes, ..Options::default() });
        parser
            .parse_in_context("<p>", |_, it| seen.push((it.depth(), it.implied().len())))
            .unwrap();
        assert_eq!(seen, [(depth, 0)]);
    }
}
