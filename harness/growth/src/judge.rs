//! Decides whether a layer's cost on a shape is bounded.

use std::fmt;
use std::time::Duration;

use crate::generate::selector;
use crate::layers::Layer;
use crate::measure::Measure;
use crate::shape::Shape;

/// The size of page for which the bounds are promised.
pub const FULL_SIZE: usize = 1_000_000;
/// For ten times the page, a cost may grow by this much and still count as linear. Caches and
/// buffers that double account for the difference.
const LINEAR: f64 = 25.0;
/// The most nanoseconds that a charged step, and a charged byte, should take.
const STEP_TIME: f64 = 2.0;
const BYTE_TIME: f64 = 6.0;
/// The bytes that a vector which doubles may hold for each that is charged.
const BYTE_MEMORY: f64 = 2.0;

/// What a page of [`FULL_SIZE`] may cost.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// Bytes held at once.
    pub memory: usize,
    /// Processor time, or `None` to judge by counts alone, which any build and machine agree on.
    pub time: Option<Duration>,
    /// How often a shape's parts repeat in the smallest page that is tried.
    pub repeats: usize,
}

/// How a layer did on a shape.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// The small pages showed that it stays well within the bounds.
    Projected,
    /// It was measured at full size, and is within them.
    Measured(Measure),
    /// It is not.
    Exceeds(Box<Excess>),
}

/// A finding of the growth check.
#[derive(Clone, Debug)]
pub struct Excess {
    /// The layer's name.
    pub layer: &'static str,
    /// What is wrong.
    pub cause: &'static str,
    /// The shape.
    pub shape: Shape,
    /// The last two sizes that were tried.
    pub measures: [Measure; 2],
}

/// One kind of cost, at two sizes.
struct Growth {
    bound: f64,
    total: [f64; 2],
    /// The part that charges to the budget do not explain.
    uncharged: [f64; 2],
    causes: [&'static str; 2],
}

impl Bounds {
    /// The promise: 512 MB and two seconds.
    pub const PROMISED: Self = Self { time: Some(Duration::from_secs(2)), ..Self::BY_COUNTS };
    /// The promise without its time.
    pub const BY_COUNTS: Self = Self { memory: 512_000_000, time: None, repeats: 30 };

    /// Tries `layer` on ever larger pages of `shape`, for as long as a cost looks as if it may pass
    /// the bounds.
    pub fn judge(&self, layer: &Layer, shape: &Shape) -> Verdict {
        let selector = selector(shape);
        let measure = |page: String| Measure::of(layer, &page, &selector);
        let mut repeats = self.repeats * 10;
        let mut measures = [measure(shape.page(self.repeats)), measure(shape.page(repeats))];
        loop {
            let is_full = measures[1].bytes > FULL_SIZE * 9 / 10;
            if let Some(cause) = self.excess(&measures, is_full) {
                let (layer, shape) = (layer.name, shape.clone());
                return Verdict::Exceeds(Box::new(Excess { layer, cause, shape, measures }));
            }
            let is_suspect = self.growths(&measures).any(|growth| growth.is_suspect(&measures));
            let [smaller, larger] = measures;
            if is_full {
                return Verdict::Measured(larger);
            }
            if !is_suspect || larger.bytes == smaller.bytes {
                return Verdict::Projected;
            }
            repeats *= 10;
            let is_last = larger.bytes * 12 > FULL_SIZE;
            let page = if is_last { shape.page_of_len(FULL_SIZE) } else { shape.page(repeats) };
            if page.len() <= larger.bytes {
                return Verdict::Measured(larger);
            }
            measures = [larger, measure(page)];
        }
    }

    /// Measures `layer` on a page of `shape` at full size, whatever smaller ones show.
    pub fn judge_at_full_size(&self, layer: &Layer, shape: &Shape) -> Verdict {
        let selector = selector(shape);
        let measures = [FULL_SIZE / 10, FULL_SIZE]
            .map(|len| Measure::of(layer, &shape.page_of_len(len), &selector));
        match self.excess(&measures, true) {
            Some(cause) => Verdict::Exceeds(Box::new(Excess {
                layer: layer.name,
                cause,
                shape: shape.clone(),
                measures,
            })),
            None => Verdict::Measured(measures[1].clone()),
        }
    }

    fn excess(&self, measures: &[Measure; 2], is_full: bool) -> Option<&'static str> {
        if measures.iter().any(|measure| measure.has_panicked) {
            return Some("it panics");
        }
        self.growths(measures).find_map(|growth| {
            let is_large = is_full && growth.uncharged[1] > growth.bound / 4.0;
            match growth.total[1] > growth.bound {
                true => Some(growth.causes[0]),
                false => (is_large && growth.outgrows(measures)).then_some(growth.causes[1]),
            }
        })
    }

    fn growths(&self, measures: &[Measure; 2]) -> impl Iterator<Item = Growth> {
        let growth = |bound: f64, causes, cost: fn(&Measure) -> (f64, f64)| {
            let costs = measures.each_ref().map(cost);
            let uncharged = costs.map(|(total, charged)| (total - charged).max(0.0));
            Growth { bound, total: costs.map(|cost| cost.0), uncharged, causes }
        };
        let causes = ["it holds too much memory", "its memory outgrows the page and the budget"];
        let memory = growth(self.memory as f64, causes, |it| {
            (it.memory as f64, BYTE_MEMORY * it.charged.memory as f64)
        });
        let time = self.time.map(|bound| {
            let causes = ["it takes too long", "its time outgrows the page and the budget"];
            growth(bound.as_nanos() as f64, causes, |it| {
                let bytes = (it.charged.memory + it.charged.output) as f64;
                (it.time.as_nanos() as f64, STEP_TIME * it.charged.work as f64 + BYTE_TIME * bytes)
            })
        });
        [memory].into_iter().chain(time)
    }
}

impl Growth {
    /// Whether the uncharged cost grows faster than the page.
    fn outgrows(&self, [smaller, larger]: &[Measure; 2]) -> bool {
        let scale = larger.bytes as f64 / smaller.bytes as f64;
        self.uncharged[1] > self.total[0] * scale * LINEAR / 10.0
    }

    /// Whether the cost may come near its bound at full size.
    fn is_suspect(&self, measures: &[Measure; 2]) -> bool {
        let [smaller, larger] = measures.each_ref().map(|measure| measure.bytes as f64);
        let power = (self.total[1] / self.total[0].max(1.0)).log(larger / smaller).clamp(1.0, 3.0);
        let to_full_size = (FULL_SIZE as f64 / larger).powf(power);
        // A cost that is charged ends where the budget does.
        let is_charged = self.uncharged[1] < self.total[1] / 2.0;
        let factor =
            if is_charged { to_full_size.min(1.0 / measures[1].share) } else { to_full_size };
        self.total[1] * factor > self.bound * 0.75 || self.outgrows(measures)
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, cause, shape, measures: [smaller, larger] } = self;
        write!(f, "{layer}: {cause}\n  shape: {:?}\n  {smaller}\n  {larger}", shape.to_string())?;
        match *layer {
            "select" => write!(f, "\n  selector: {}", selector(shape)),
            _ => Ok(()),
        }
    }
}
