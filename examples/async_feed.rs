//! Feeds the parser from async code: `cargo run --example async_feed < page.html`.
//!
//! The parser does no I/O and is `Send`, so the same loop works on any runtime.

use std::error::Error;
use std::io;

use futures_lite::io::AssertAsync;
use futures_lite::{AsyncRead, AsyncReadExt, future};
use nomhtml::{Event, Parser};

type AnyError = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), AnyError> {
    let body = AssertAsync::new(io::stdin());
    for source in future::block_on(image_sources(body))? {
        println!("{source}");
    }
    Ok(())
}

pub(crate) async fn image_sources(
    mut body: impl AsyncRead + Unpin,
) -> Result<Vec<String>, AnyError> {
    let mut sources = Vec::new();
    let mut keep_source = |event: &Event| {
        if let Event::StartTag(tag) = event
            && tag.name == "img"
        {
            sources.extend(tag.attributes.get("src").map(String::from));
        }
    };
    let mut parser = Parser::default();
    let mut chunk = vec![0; 16 << 10];
    while let len @ 1.. = body.read(&mut chunk).await? {
        parser.feed_bytes(&chunk[..len], &mut keep_source)?;
    }
    parser.close(&mut keep_source)?;
    Ok(sources)
}
