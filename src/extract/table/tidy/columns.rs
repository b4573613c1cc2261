//! Finds the columns that a reader sees among those of the grid.

use std::ops::Range;

use super::kind::Kind;
use super::sheet::{Entry, Sheet};

/// Lines of entries, in one buffer.
#[derive(Debug, Default)]
pub(super) struct Rows {
    pub entries: Vec<Entry>,
    ends: Vec<u32>,
}

impl Rows {
    pub fn end_row(&mut self) {
        self.ends.push(self.entries.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Entry]> + Clone {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.entries[start as usize..end as usize])
    }
}

/// The fewest columns in which every entry has a place, and no two of one row share one.
#[derive(Debug)]
pub(super) struct Columns {
    /// For each column of the grid and one more, how many posts are left of it.
    posts_before: Vec<u32>,
    /// For each post, its column.
    column_of: Vec<u32>,
    /// For each column, whether an amount lies in it alone.
    has_amounts: Vec<bool>,
}

/// A column of the grid that stands for a reader's column. Every entry covers at least one.
#[derive(Clone, Copy, Default)]
struct Post {
    /// The nearest post to the left that must be in another column, plus one.
    apart_from: u32,
    /// Whether one value covers both this post and the one before.
    is_bridged: bool,
    is_named: bool,
    has_values: bool,
    has_numbers: bool,
}

impl Columns {
    pub fn new(sheet: &Sheet<'_>, header: &Rows, body: &Rows) -> Self {
        let posts_before =
            place_posts(sheet.table.width(), header.entries.iter().chain(&body.entries));
        let covered = |it: &Entry| {
            posts_before[it.start as usize] as usize..posts_before[it.end as usize] as usize
        };
        let mut posts = vec![Post::default(); posts_before[sheet.table.width()] as usize];
        for row in header.iter().chain(body.iter()) {
            for [left, right] in row.array_windows() {
                let post = &mut posts[covered(right).start];
                post.apart_from = post.apart_from.max(covered(left).end as u32);
            }
        }
        for name in header.entries.iter().filter(|name| covered(name).len() == 1) {
            posts[covered(name).start].is_named = true;
        }
        for row in body.iter() {
            for value in row {
                let Range { start, end } = covered(value);
                if end - start == 1 {
                    posts[start].has_values = true;
                    posts[start].has_numbers |= value.kind != Kind::Word;
                } else if row.len() > 1 {
                    posts[start + 1..end].iter_mut().for_each(|post| post.is_bridged = true);
                }
                // The rows that it reaches into have it too.
                if sheet.cell(*value).row_span() > 1 {
                    for at in [start, end] {
                        if let Some(post) = posts.get_mut(at) {
                            post.apart_from = at as u32;
                        }
                    }
                }
            }
        }
        let column_of = merge(&posts, !header.entries.is_empty());
        let mut has_amounts = vec![false; column_of.last().map_or(0, |&last| last as usize + 1)];
        for (post, &column) in posts.iter().zip(&column_of) {
            has_amounts[column as usize] |= post.has_numbers;
        }
        Self { posts_before, column_of, has_amounts }
    }

    pub fn len(&self) -> usize {
        self.has_amounts.len()
    }

    /// The columns that an entry covers.
    #[inline]
    pub fn of(&self, entry: Entry) -> Range<usize> {
        let post = |column: u32| self.posts_before[column as usize] as usize;
        self.column_of[post(entry.start)] as usize..self.column_of[post(entry.end) - 1] as usize + 1
    }

    /// The one column for an amount that covers several: the one where other amounts are.
    pub fn for_amount(&self, columns: Range<usize>) -> usize {
        let mut with_amounts = columns.clone().filter(|&column| self.has_amounts[column]);
        // A total is set at the right edge.
        let found =
            if columns.end == self.len() { with_amounts.next_back() } else { with_amounts.next() };
        found.unwrap_or(columns.start)
    }
}

/// Puts a post at the right end of each entry that has none yet, going from left to right.
fn place_posts<'e>(width: usize, entries: impl Iterator<Item = &'e Entry>) -> Vec<u32> {
    // For each end, one more than the latest start of an entry that ends there.
    let mut latest_start = vec![0; width + 1];
    for entry in entries {
        let latest = &mut latest_start[entry.end as usize];
        *latest = (entry.start + 1).max(*latest);
    }
    let (mut posts, mut last_post_end) = (0, 0);
    let count = |(end, start): (u32, u32)| {
        if start > last_post_end {
            (posts, last_post_end) = (posts + 1, end);
        }
        posts
    };
    (0..).zip(latest_start).map(count).collect()
}

/// Gives neighbouring posts one column where no row has something at both: indented labels, and
/// amounts that are not quite under their name. Without a header, only labels and spans show that.
fn merge(posts: &[Post], has_header: bool) -> Vec<u32> {
    let (mut column, mut start) = (0, 0);
    let (mut is_named, mut has_values) = (false, false);
    let mut column_of = Vec::with_capacity(posts.len());
    for (at, post) in posts.iter().enumerate() {
        let names_next = post.is_named
            && !post.has_values
            && column == 0
            && posts.get(at + 1).is_some_and(|next| !next.is_named);
        let belongs = match has_header {
            true => !(names_next || (is_named && has_values && post.is_named && post.has_values)),
            false => post.is_bridged || (column == 0 && !post.has_numbers),
        };
        if at > 0 && (post.apart_from as usize > start || !belongs) {
            (column, start, is_named, has_values) = (column + 1, at, false, false);
        }
        is_named |= post.is_named;
        has_values |= post.has_values;
        column_of.push(column);
    }
    column_of
}
