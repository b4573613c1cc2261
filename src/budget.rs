//! What one job on a document may cost, in proportion to the document's size.

use std::cell::Cell;
use std::io::{self, Write};

use crate::tokenizer::{Limit, LimitError, Limits};

/// A smaller input is given the budget of one this long.
const LEAST_INPUT: u64 = 1 << 20;

/// The work, memory and output that one job on a document has left.
///
/// A small page can ask for far more than its size: a rule for each element, a value for each slot
/// of a table. Every layer charges such costs here, before it pays them, and stops at the first
/// error. The allowances are [`Limits::work_per_byte`], [`Limits::memory_per_byte`] and
/// [`Limits::output_per_byte`].
///
/// ```
/// use nomhtml::{Budget, Limit, Limits};
///
/// let limits = Limits { output_per_byte: 2, ..Limits::default() };
/// let budget = Budget::new(&limits, 5_000_000);
/// assert!(budget.output(10_000_000).is_ok());
/// assert_eq!(budget.output(1).unwrap_err().limit, Limit::Output);
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    work: Account,
    memory: Account,
    output: Account,
    input_len: Cell<u64>,
}

/// What has been charged to a [`Budget`], or what it allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// Steps of work.
    pub work: u64,
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes of output.
    pub output: u64,
}

#[derive(Clone, Debug)]
struct Account {
    per_byte: u64,
    allowed: Cell<u64>,
    spent: Cell<u64>,
}

impl Budget {
    /// The budget that `limits` give an input of `input_len` bytes.
    pub fn new(limits: &Limits, input_len: u64) -> Self {
        let account =
            |per_byte: u64| Account { per_byte, allowed: Cell::new(0), spent: Cell::new(0) };
        let budget = Self {
            work: account(limits.work_per_byte),
            memory: account(limits.memory_per_byte),
            output: account(limits.output_per_byte),
            input_len: Cell::new(0),
        };
        budget.grow(input_len);
        budget
    }

    /// Allows for `more` bytes of input, as a stream is read.
    pub fn grow(&self, more: u64) {
        let input_len = self.input_len.get().saturating_add(more);
        self.input_len.set(input_len);
        for account in [&self.work, &self.memory, &self.output] {
            account.allowed.set(account.per_byte.saturating_mul(input_len.max(LEAST_INPUT)));
        }
    }

    /// A budget that counts, and refuses nothing.
    pub fn unlimited() -> Self {
        Self::new(&Limits::default(), u64::MAX)
    }

    /// Charges steps of work. A step takes about a nanosecond: one byte compared or copied.
    #[inline]
    pub fn work(&self, steps: u64) -> Result<(), LimitError> {
        self.charge(&self.work, Limit::Work, steps)
    }

    /// Charges bytes of memory that the job keeps.
    #[inline]
    pub fn memory(&self, bytes: u64) -> Result<(), LimitError> {
        self.charge(&self.memory, Limit::Memory, bytes)
    }

    /// Charges bytes of output, as they are written.
    #[inline]
    pub fn output(&self, bytes: u64) -> Result<(), LimitError> {
        self.charge(&self.output, Limit::Output, bytes)
    }

    /// A writer that charges each byte as output before it passes it on to `out`. Past the
    /// allowance it fails with an error that [downcasts](io::Error::downcast) to a [`LimitError`].
    pub fn charging<W: Write>(&self, out: W) -> impl Write {
        Charging { budget: self, out }
    }

    /// What has been charged so far.
    pub fn spent(&self) -> Cost {
        self.cost(|account| account.spent.get())
    }

    /// The most that may be charged.
    pub fn allowed(&self) -> Cost {
        self.cost(|account| account.allowed.get())
    }

    fn cost(&self, amount: impl Fn(&Account) -> u64) -> Cost {
        Cost {
            work: amount(&self.work),
            memory: amount(&self.memory),
            output: amount(&self.output),
        }
    }

    #[inline]
    fn charge(&self, account: &Account, limit: Limit, amount: u64) -> Result<(), LimitError> {
        let spent = account.spent.get().saturating_add(amount);
        account.spent.set(spent);
        if spent > account.allowed.get() {
            return Err(LimitError {
                limit,
                max: account.allowed.get(),
                offset: self.input_len.get(),
            });
        }
        Ok(())
    }
}

struct Charging<'a, W> {
    budget: &'a Budget,
    out: W,
}

impl<W: Write> Write for Charging<'_, W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.budget.output(bytes.len() as u64).map_err(io::Error::other)?;
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
