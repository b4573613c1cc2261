//! A gzip file of many members, read past any that are damaged.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

/// Gzip's magic number and its only compression method.
pub const MEMBER_START: [u8; 3] = [0x1f, 0x8b, 8];

/// The members' contents, end to end. An archive compresses each record as its own member, so a
/// damaged one is an error once, and reading then goes on with the next.
pub struct Members<R> {
    /// `None` at the end of the file.
    member: Option<GzDecoder<R>>,
    /// Whether the place of the next member is a guess, so that failing there is nothing new.
    searching: bool,
}

impl<R: BufRead> Members<R> {
    pub fn new(file: R) -> Self {
        Self { member: Some(GzDecoder::new(file)), searching: false }
    }

    /// Moves to the next byte that could start a member.
    fn advance(&mut self) -> io::Result<()> {
        let Some(mut file) = self.member.take().map(GzDecoder::into_inner) else {
            return Ok(());
        };
        loop {
            let buffer = file.fill_buf()?;
            // The buffer can end inside the three bytes.
            let could_start =
                |&at: &usize| buffer[at..].iter().zip(MEMBER_START).all(|(a, b)| *a == b);
            match (0..buffer.len()).find(could_start) {
                Some(at) => {
                    file.consume(at);
                    self.member = Some(GzDecoder::new(file));
                    return Ok(());
                }
                None if buffer.is_empty() => return Ok(()),
                None => {
                    let length = buffer.len();
                    file.consume(length);
                }
            }
        }
    }

    fn at_member_start(&mut self) -> io::Result<bool> {
        let Some(member) = &mut self.member else {
            return Ok(true);
        };
        // Zeros are the padding that tape and some tools add.
        let next = member.get_mut().fill_buf()?;
        Ok(next.first() == Some(&0) || next.iter().zip(MEMBER_START).all(|(a, b)| *a == b))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let damage = match member.read(buffer) {
                Ok(0) if !buffer.is_empty() => {
                    (!self.at_member_start()?).then(|| "a member has no header".to_owned())
                }
                Ok(length) => {
                    self.searching = false;
                    return Ok(length);
                }
                Err(error) => Some(error.to_string()),
            };
            self.advance()?;
            if let Some(damage) = damage
                && !std::mem::replace(&mut self.searching, true)
            {
                return Err(io::Error::other(format!("damaged gzip data: {damage}")));
            }
        }
        Ok(0)
    }
}
