//! A gzip file of many members, read past any that are damaged.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;

use super::error::Error;
use super::expansion;

/// Gzip's magic number and its only compression method.
pub(super) const MEMBER_START: &[u8] = b"\x1F\x8B\x08";
/// This much is read at the start, so that a large file is known to be one before it expands.
const READ_AHEAD: u64 = 4 << 20;

/// The members' contents, end to end. An archive compresses each record as its own member, so a
/// damaged one is an error once, and reading then goes on with the next.
pub(super) struct Members<R> {
    /// `None` at the end of the file.
    member: Option<GzDecoder<Compressed<R>>>,
    /// Whether the place of the next member is a guess, so that failing there is nothing new.
    searching: bool,
    max_expansion: u64,
    expanded: u64,
}

type Compressed<R> = io::Chain<Cursor<Vec<u8>>, BufReader<io::Take<R>>>;

impl<R: Read> Members<R> {
    pub fn new(file: R, max_expansion: u64) -> io::Result<Self> {
        // A limit that is never met, whose fall counts the bytes read.
        let mut file = file.take(u64::MAX);
        let mut start = Vec::new();
        file.by_ref().take(READ_AHEAD).read_to_end(&mut start)?;
        let file = Cursor::new(start).chain(BufReader::with_capacity(64 << 10, file));
        Ok(Self {
            member: Some(GzDecoder::new(file)),
            searching: false,
            max_expansion,
            expanded: 0,
        })
    }

    /// Moves to the next byte that could start a member.
    fn advance(&mut self) -> io::Result<()> {
        let Some(mut file) = self.member.take().map(GzDecoder::into_inner) else {
            return Ok(());
        };
        loop {
            let buffer = file.fill_buf()?;
            let len = buffer.len();
            match (0..len).find(|&at| could_start_member(&buffer[at..])) {
                Some(at) => {
                    file.consume(at);
                    self.member = Some(GzDecoder::new(file));
                    return Ok(());
                }
                None if len == 0 => return Ok(()),
                None => file.consume(len),
            }
        }
    }
}

/// The buffer can end inside the three bytes.
fn could_start_member(bytes: &[u8]) -> bool {
    bytes.iter().zip(MEMBER_START).all(|(a, b)| a == b)
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let damage = match member.read(buffer) {
                Ok(0) if !buffer.is_empty() => {
                    // Zeros and line ends are the padding that tape and some tools add.
                    let next = member.get_mut().fill_buf()?;
                    let is_sound =
                        matches!(next, [0 | b'\r' | b'\n', ..]) || could_start_member(next);
                    (!is_sound).then(|| io::Error::other("a member has no header"))
                }
                Ok(len) => {
                    self.searching = false;
                    self.expanded += len as u64;
                    let compressed = u64::MAX - member.get_ref().get_ref().1.get_ref().limit();
                    let max = expansion::allowed(self.max_expansion, compressed);
                    if self.expanded > max {
                        self.member = None;
                        return Err(io::Error::other(Error::Expansion { max }));
                    }
                    return Ok(len);
                }
                Err(error) if error.raw_os_error().is_some() => return Err(error),
                Err(error) => Some(error),
            };
            self.advance()?;
            if let Some(damage) = damage
                && !std::mem::replace(&mut self.searching, true)
            {
                let error = Error::damaged(format_args!("damaged gzip data: {damage}"));
                return Err(io::Error::new(damage.kind(), error));
            }
        }
        Ok(0)
    }
}
