//! Shares a width among columns.
//!
//! Spec: `css-tables-3/#width-distribution-algorithm`.

use super::plan::Column;

/// The width of a table whose percentages leave no room for its other columns.
pub(super) const ENDLESS: f32 = 1e6;

impl Column {
    /// Takes in what a cell asks for, or another column.
    pub(super) fn merge(&mut self, other: Self) {
        self.min = self.min.max(other.min);
        // A stated width overrules content that would like more.
        self.max = match (self.is_stated, other.is_stated) {
            (true, false) => self.max,
            (false, true) => other.max,
            _ => self.max.max(other.max),
        }
        .max(self.min);
        if other.share > self.share {
            (self.share, self.share_insets) = (other.share, other.share_insets);
        }
        self.is_stated |= other.is_stated;
        self.is_used |= other.is_used;
    }

    fn by_share(&self, whole: f32) -> Option<f32> {
        self.share.map(|share| self.min.max(share * whole + self.share_insets))
    }

    pub(super) fn is_auto(&self) -> bool {
        self.is_used && self.share.is_none() && !self.is_stated
    }

    pub(super) fn is_pixels(&self) -> bool {
        self.is_used && self.share.is_none() && self.is_stated
    }
}

/// The weight of the size at an index, if it takes part.
pub(super) type Weight<'a> = &'a dyn Fn(usize, f32) -> Option<f32>;

/// Adds `extra` to `sizes`, by the first of `choices` in which any takes part: in proportion to the
/// weights, or evenly if all are 0.
pub(super) fn spread(sizes: &mut [f32], extra: f32, choices: &[Weight<'_>]) {
    for weight in choices.iter().filter(|_| extra > 0.0) {
        let weights = sizes.iter().enumerate().filter_map(|(at, &size)| weight(at, size));
        let (count, total) =
            weights.fold((0.0, 0.0), |(n, sum), it| (n + 1.0, sum + f64::from(it)));
        let part = |weight: f32| if total > 0.0 { f64::from(weight) / total } else { 1.0 / count };
        for (at, size) in sizes.iter_mut().enumerate() {
            *size += extra * weight(at, *size).map_or(0.0, part) as f32;
        }
        if count > 0.0 {
            return;
        }
    }
}

/// The automatic layout. Columns grow from their least widths in three stages: those with a
/// percentage, then those with a width, then the rest. Columns with a width go past it only if
/// `whole` `is_firm`.
pub(super) fn automatic(columns: &[Column], whole: f32, is_firm: bool) -> Vec<f32> {
    let at_stage = |stage, it: &Column| match (stage, it.by_share(whole)) {
        (1.., Some(width)) => width,
        (2.., None) if it.is_stated => it.max,
        (3.., None) => it.max,
        _ => it.min,
    };
    let total = |stage| columns.iter().map(|it| at_stage(stage, it)).sum::<f32>();
    let stage = (1..4).take_while(|&stage| total(stage) <= whole).last().unwrap_or(0);
    let mut widths: Vec<_> = columns.iter().map(|it| at_stage(stage, it)).collect();
    let extra = (whole - total(stage)).max(0.0);
    let choices: [Weight<'_>; _] = [
        &|at, width| (stage < 3).then(|| at_stage(stage + 1, &columns[at]) - width),
        &|at, width| columns[at].is_auto().then_some(width),
        &|at, width| (is_firm && columns[at].is_pixels()).then_some(width),
        &|at, _| columns[at].share,
    ];
    spread(&mut widths, extra, &choices);
    widths
}

/// The fixed layout: widths first, then percentages, and what is left in equal parts.
pub(super) fn fixed(columns: &[Column], whole: f32) -> Vec<f32> {
    let pixels = |it: &Column| Some(it.max).filter(|&width| it.is_pixels() && width > 0.0);
    let in_pixels: f32 = columns.iter().filter_map(pixels).sum();
    let in_shares: f32 = columns.iter().filter_map(|it| it.by_share(whole)).sum();
    let has_auto = columns.iter().any(Column::is_auto);
    let for_pixels = match whole - in_shares {
        room if in_pixels > 0.0 && in_pixels < room && !has_auto => room,
        _ => in_pixels,
    };
    let for_shares = match (whole - for_pixels).max(0.0) {
        room if in_shares > room || !has_auto => room,
        _ => in_shares,
    };
    let mut widths = vec![0.0; columns.len()];
    spread(&mut widths, for_pixels, &[&|at, _| pixels(&columns[at])]);
    spread(&mut widths, for_shares, &[&|at, _| columns[at].by_share(whole)]);
    let rest = whole - widths.iter().sum::<f32>();
    spread(&mut widths, rest, &[&|at, _| columns[at].is_auto().then_some(1.0), &|_, _| Some(1.0)]);
    widths
}

/// Widens the columns under a cell that spans them, until it has what it asks for.
pub(super) fn span(columns: &mut [Column], cell: Column, spacing: f32, is_fixed: bool) {
    let gaps = (columns.iter().filter(|it| it.is_used).count().max(1) - 1) as f32 * spacing;
    let (min, max) = ((cell.min - gaps).max(0.0), (cell.max - gaps).max(0.0));
    if is_fixed {
        let count = columns.len() as f32;
        let (max, share) = (max / count, cell.share.map(|share| share / count));
        let part = Column { min: 0.0, max, share, share_insets: 0.0, ..cell };
        return columns.iter_mut().filter(|it| it.is_auto()).for_each(|it| *it = part);
    }
    let missing = cell.share.unwrap_or(0.0) - columns.iter().filter_map(|it| it.share).sum::<f32>();
    if missing > 0.0 {
        let takers = columns.iter_mut().filter(|it| it.is_used && it.share.is_none());
        let takers: Vec<_> = takers.collect();
        let mut shares = vec![0.0; takers.len()];
        spread(&mut shares, missing, &[&|at, _| Some(takers[at].max)]);
        takers.into_iter().zip(shares).for_each(|(it, share)| it.share = Some(share));
    }
    for (at, width) in automatic(columns, min, true).into_iter().enumerate() {
        columns[at].min = columns[at].min.max(width);
        columns[at].max = columns[at].max.max(width);
    }
    for (at, width) in automatic(columns, max, cell.is_stated).into_iter().enumerate() {
        columns[at].max = columns[at].max.max(width);
    }
}

/// The least width at which each percentage is enough for its column, and leaves enough for the rest.
pub(super) fn width_for_shares(columns: &[Column]) -> f32 {
    let share = |it: &Column| it.share.filter(|&share| share > 0.0);
    let taken: f32 = columns.iter().filter_map(share).sum();
    let others: f32 = columns.iter().filter(|it| share(it).is_none()).map(|it| it.max).sum();
    let for_others = if others == 0.0 { 0.0 } else { others / (1.0 - taken).max(0.0) };
    let each = columns.iter().filter_map(|it| Some((it.max - it.share_insets) / share(it)?));
    each.fold(for_others, f32::max).min(ENDLESS)
}
