//! Chooses fonts and measures words. Parley's engine shapes each word once, and finds where a line
//! may break in it.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use fontique::{
    Attributes, Collection, FamilyId, FontStyle, FontWeight, FontWidth, GenericFamily, QueryFont,
    QueryStatus, SourceCache,
};
use parlance::WordBreak;
use parley_engine::break_overrides::CHROMIUM_LINE_BREAK_OVERRIDE;
use parley_engine::itemize::{Item, Segment};
use parley_engine::shape::CharCluster;
use parley_engine::{
    Analysis, AnalysisOptions, Analyzer, FontInstanceRef, FontSelector, LineBreakConfig,
    ShapeOptions, ShapedText, Shaper,
};
use skrifa::MetadataProvider;
use skrifa::prelude::{LocationRef, Size};

/// Words are shaped at this size, and scaled.
const SHAPING_SIZE: f32 = 1000.0;
/// A typesetter that remembers more than this many bytes is not kept for the next page.
const MOST_REMEMBERED: usize = 8 << 20;
/// How many of the families that a style names are tried for a character.
const MOST_FAMILIES: usize = 8;

/// Families that have the same widths, and that browsers take for one another. The generic name
/// stands for the first of them that is installed.
const ALIKE: [[&str; 4]; 3] = [
    ["serif", "times new roman", "times", "liberation serif"],
    ["sans-serif", "arial", "helvetica", "liberation sans"],
    ["courier new", "courier", "liberation mono", "cousine"],
];

/// A font's measures, in ems.
#[derive(Clone, Debug, Default)]
pub(super) struct Face {
    id: usize,
    pub family: Arc<str>,
    pub ascent: f32,
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
    pub space: f32,
    pub average_width: f32,
    pub widest: f32,
}

/// Where a word may be cut.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cuts {
    Normal,
    KeepAll,
    BreakAll,
    /// As `Normal`, but each letter is a piece.
    Letters,
}

/// A part of a word in which no line ends.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub bytes: u32,
    pub letters: u32,
    pub ems: f32,
    pub may_start_line: bool,
}

/// The fonts to try for a character, in order, and what has been set in them.
struct Chain {
    fonts: Vec<QueryFont>,
    attributes: Attributes,
    /// For each of `Cuts`, ranges of `Typesetter::pieces`.
    words: [HashMap<Box<str>, Range<usize>>; 4],
}

pub(super) struct Typesetter {
    collection: Collection,
    last_resorts: Vec<FamilyId>,
    sources: SourceCache,
    faces: HashMap<(Vec<FamilyId>, u16, bool), Face>,
    families: HashMap<Box<str>, Vec<FamilyId>>,
    chains: Vec<Chain>,
    pieces: Vec<Piece>,
    remembered: usize,
    analyzer: Analyzer,
    analysis: Analysis,
    shaper: Shaper,
    shaped: ShapedText,
}

impl Typesetter {
    pub fn new(collection: Collection, last_resorts: Vec<FamilyId>) -> Self {
        Self {
            collection,
            last_resorts,
            sources: SourceCache::default(),
            faces: HashMap::default(),
            families: HashMap::default(),
            chains: Vec::new(),
            pieces: Vec::new(),
            remembered: 0,
            analyzer: Analyzer::new(),
            analysis: Analysis::new(),
            shaper: Shaper::default(),
            shaped: ShapedText::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.remembered > MOST_REMEMBERED
    }

    /// The face for a `font-family` as it is written.
    pub fn face(&mut self, names: &str, weight: f32, is_italic: bool) -> Face {
        if !self.families.contains_key(names) {
            let listed = names
                .split(',')
                .chain(["serif"])
                .filter_map(|name| family(&mut self.collection, name));
            let found =
                listed.take(MOST_FAMILIES).chain(self.last_resorts.iter().copied()).collect();
            self.families.insert(names.into(), found);
            self.remembered += names.len() + 100;
        }
        let key = (self.families[names].clone(), (weight / 50.0) as u16, is_italic);
        if let Some(face) = self.faces.get(&key) {
            return face.clone();
        }
        let slant = if is_italic { FontStyle::Italic } else { FontStyle::Normal };
        let attributes =
            Attributes::new(FontWidth::NORMAL, slant, FontWeight::new(f32::from(key.1) * 50.0));
        let fonts = load(&mut self.collection, &mut self.sources, &key.0, attributes);
        let mut face =
            Face { id: self.chains.len(), ..fonts.first().and_then(measure).unwrap_or_default() };
        face.family = fonts
            .first()
            .and_then(|it| self.collection.family_name(it.family.0))
            .unwrap_or_default()
            .into();
        self.chains.push(Chain { fonts, attributes, words: Default::default() });
        self.remembered += 1000;
        self.faces.entry(key).or_insert(face).clone()
    }

    /// The pieces of a word, which holds no ASCII white space.
    pub fn pieces(&mut self, word: &str, face: &Face, cuts: Cuts) -> &[Piece] {
        if let Some(known) = self.chains[face.id].words[cuts as usize].get(word) {
            return &self.pieces[known.clone()];
        }
        self.analyze(word, cuts);
        let count = self.analysis.char_info().len();
        let options = ShapeOptions {
            font_size: SHAPING_SIZE,
            point_size: 16.0,
            language: None,
            features: &[],
            variations: &[],
        };
        let chain = &mut self.chains[face.id];
        let selector = Selector {
            chain,
            collection: &mut self.collection,
            sources: &mut self.sources,
            for_script: None,
        };
        let items = [Item { char_end: count as u32, options }];
        self.shaper.shape_text(
            word,
            &self.analysis,
            &vec![0; count],
            items,
            selector,
            false,
            &mut self.shaped,
        );

        let start = self.pieces.len();
        for run in 0..self.shaped.runs().len() {
            let run = self.shaped.run_slice(run as u32);
            for atom in run.atoms_start() {
                let may_start_line = atom.is_soft_wrap_opportunity_before();
                if self.pieces.len() == start || may_start_line || cuts == Cuts::Letters {
                    self.pieces.push(Piece { bytes: 0, letters: 0, ems: 0.0, may_start_line });
                }
                if let Some(piece) = self.pieces.last_mut() {
                    piece.bytes += run.text_byte_range(atom.char_range()).len() as u32;
                    piece.letters += atom.graphemes_start().count() as u32;
                    piece.ems += atom.advance() / SHAPING_SIZE;
                }
            }
        }
        self.remembered += word.len() + 64 + (self.pieces.len() - start) * size_of::<Piece>();
        self.chains[face.id].words[cuts as usize].insert(word.into(), start..self.pieces.len());
        &self.pieces[start..]
    }

    /// Whether a line may end between two characters that are in different elements.
    pub fn may_break_between(&mut self, before: char, after: char, cuts: Cuts) -> bool {
        if before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric() {
            return cuts == Cuts::BreakAll;
        }
        self.analyze(&String::from_iter([before, after]), cuts);
        self.analysis.char_info().get(1).is_some_and(|it| it.is_soft_wrap_opportunity())
    }

    fn analyze(&mut self, text: &str, cuts: Cuts) {
        let word_break = match cuts {
            Cuts::KeepAll => WordBreak::KeepAll,
            Cuts::BreakAll => WordBreak::BreakAll,
            Cuts::Normal | Cuts::Letters => WordBreak::Normal,
        };
        let options = AnalysisOptions {
            line_break: &[(0..text.len(), LineBreakConfig { word_break, ..Default::default() })],
            line_break_override: (cuts != Cuts::BreakAll).then_some(CHROMIUM_LINE_BREAK_OVERRIDE),
            ..AnalysisOptions::default()
        };
        self.analyzer.analyze(text, &options, &mut self.analysis, &Default::default());
    }
}

fn family(collection: &mut Collection, name: &str) -> Option<FamilyId> {
    let name = name.trim_ascii().trim_matches(['"', '\'']).to_ascii_lowercase();
    let alike = ALIKE.iter().filter(|group| group.contains(&&*name)).flatten().copied();
    let named = [&*name].into_iter().chain(alike).find_map(|name| collection.family_id(name));
    named.or_else(|| collection.generic_families(GenericFamily::parse(&name)?).next())
}

/// The best font of each family.
fn load(
    collection: &mut Collection,
    sources: &mut SourceCache,
    families: &[FamilyId],
    attributes: Attributes,
) -> Vec<QueryFont> {
    let mut query = collection.query(sources);
    query.set_families(families.iter().copied());
    query.set_attributes(attributes);
    let mut fonts = Vec::new();
    query.matches_with(|font| {
        fonts.extend(measure(font).map(|_| font.clone()));
        QueryStatus::Continue
    });
    fonts
}

/// `None` for a font too damaged to shape with.
fn measure(font: &QueryFont) -> Option<Face> {
    let font = skrifa::FontRef::from_index(font.blob.as_ref(), font.index).ok()?;
    let metrics = font.metrics(Size::unscaled(), LocationRef::default());
    let glyphs = font.glyph_metrics(Size::unscaled(), LocationRef::default());
    let glyph = |letter| font.charmap().map(letter);
    let em = Some(f32::from(metrics.units_per_em)).filter(|&em| em > 0.0)?;
    let x_height = metrics.x_height.or_else(|| Some(glyphs.bounds(glyph('x')?)?.y_max));
    Some(Face {
        ascent: metrics.ascent.abs() / em,
        descent: metrics.descent.abs() / em,
        line_gap: metrics.leading / em,
        x_height: x_height.map_or(0.5, |it| it / em),
        space: glyph(' ').and_then(|it| glyphs.advance_width(it)).map_or(0.25, |it| it / em),
        average_width: metrics.average_width.map_or(0.5, |it| it / em),
        widest: metrics.bounds.map_or(1.0, |it| (it.x_max - it.x_min) / em),
        ..Face::default()
    })
}

/// Picks the first font that has a letter: one of the chain, or the system's choice for its script.
struct Selector<'a> {
    chain: &'a Chain,
    collection: &'a mut Collection,
    sources: &'a mut SourceCache,
    for_script: Option<Vec<QueryFont>>,
}

impl FontSelector for Selector<'_> {
    fn begin_segment(&mut self, _: &Segment, _: &ShapeOptions<'_>) {
        self.for_script = None;
    }

    fn select_font(
        &mut self,
        segment: &Segment,
        _: &ShapeOptions<'_>,
        cluster: &mut CharCluster,
    ) -> Option<FontInstanceRef<'_>> {
        let mut covers = |font: &&QueryFont| {
            let has = |map: fontique::Charmap<'_>| {
                cluster.calculate_coverage(|it| map.map(it).is_some_and(|glyph| glyph != 0))
            };
            font.charmap().map(has).is_some_and(|coverage| coverage.is_complete())
        };
        let font = self.chain.fonts.iter().find(&mut covers).or_else(|| {
            let for_script = self.for_script.get_or_insert_with(|| {
                let families: Vec<_> = self
                    .collection
                    .fallback_families(fontique::FallbackKey::new(segment.script, None))
                    .take(MOST_FAMILIES)
                    .collect();
                load(self.collection, self.sources, &families, self.chain.attributes)
            });
            for_script.iter().find(covers).or(self.chain.fonts.first())
        })?;
        Some(FontInstanceRef { data: &font.blob, index: font.index, synthesis: &font.synthesis })
    }
}
