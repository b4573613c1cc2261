//! The pseudo-classes and pseudo-elements that HTML adds to the selector grammar.

/// A pseudo-class that does not follow from the shape of the tree alone.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum PseudoClass {
    /// An index into `DEFINITIONS`.
    Defined(usize),
    Lang(String),
    Dir(String),
    Contains(String),
    Editable,
    CustomElement,
    Never,
}

/// What each pseudo-class means on a page that has just loaded, in terms of simpler selectors.
/// Names that start with `-internal-` are steps towards the others.
pub(super) const DEFINITIONS: &[(&str, &str)] = &[
    ("any-link", "html|a[href], html|area[href], html|img[usemap], svg|a[*|href]"),
    ("-webkit-any-link", ":any-link"),
    ("link", ":any-link"),
    ("open", "details[open], dialog[open]"),
    ("defined", ":not(html|*:is([is], :-internal-custom-element))"),
    (
        "checked",
        "input[checked]:is([type=checkbox], [type=radio]),
         option[selected]:is(select[multiple] *, :not(:-internal-selection-follows)),
         :-internal-drop-down:not(:has(option[selected])) :-internal-first-choice",
    ),
    (
        "-internal-selection-follows",
        "select :has(~ [selected], ~ * [selected]), optgroup:has(~ [selected], ~ * [selected]) *",
    ),
    (
        "-internal-drop-down",
        "select:not([multiple], [size]:not([size=''], [size='0'], [size='1']))",
    ),
    (
        "-internal-first-choice",
        "option:not([disabled], [disabled]:is(optgroup) > *, :-internal-after-choice,
                    optgroup:-internal-after-choice > *)",
    ),
    (
        "-internal-after-choice",
        ":is(option:not([disabled]), optgroup:not([disabled]):has(option:not([disabled]))) ~ *",
    ),
    ("-internal-control", "button, fieldset, input, optgroup, option, select, textarea"),
    (
        "disabled",
        ":-internal-control:is([disabled], :-internal-in-disabled-fieldset),
         optgroup[disabled] option,
         select[disabled] :is(optgroup, option)",
    ),
    (
        "-internal-in-disabled-fieldset",
        "fieldset[disabled] > *, fieldset[disabled] > :not(legend:first-of-type) *",
    ),
    ("enabled", ":-internal-control:not(:disabled)"),
    (
        "required",
        ":is(select, textarea, input:not([type=hidden], [type=range], [type=color],
             :-internal-button))[required]",
    ),
    ("optional", ":is(button, input, select, textarea):not(:required)"),
    ("-internal-button", "[type=button], [type=image], [type=reset], [type=submit]"),
    (
        "-internal-text-field",
        "textarea, input:not(:-internal-button, [type=checkbox], [type=color], [type=file],
                             [type=hidden], [type=radio], [type=range])",
    ),
    (
        "read-write",
        ":-internal-text-field:not([readonly], :disabled), :-internal-editable:not(input, textarea)",
    ),
    ("read-only", "html|*:not(:read-write)"),
    (
        "placeholder-shown",
        ":is(input:is(:not([value]), [value='']), textarea:empty):-internal-text-field[placeholder]",
    ),
];

/// States that only a user, a script or the address bar brings about.
const NEVER_AT_REST: &str = "active active-view-transition autofill focus focus-visible \
    focus-within fullscreen hover interest-source interest-target modal picture-in-picture \
    popover-open target user-invalid user-valid visited window-inactive xr-overlay \
    -webkit-autofill -webkit-drag -webkit-full-page-media -webkit-full-screen \
    -webkit-full-screen-ancestor";

/// States that rest on form validation, media, scrolling or shadow trees.
const UNANSWERABLE: &str = "corner-present current decrement default double-button end future \
    horizontal host in-range increment indeterminate invalid no-button out-of-range past \
    single-button start target-after target-before target-current valid vertical";

const ELEMENTS: &str = "after backdrop before checkmark column cue details-content \
    file-selector-button first-letter first-line grammar-error marker permission-icon picker-icon \
    placeholder scroll-marker scroll-marker-group search-text selection spelling-error \
    target-text view-transition";

const FUNCTIONAL_ELEMENTS: &str = "cue highlight picker scroll-button view-transition-group \
    view-transition-group-children view-transition-image-pair view-transition-new \
    view-transition-old";

/// Whether `word` is one of the words of `list`.
pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

pub(super) fn is_unanswerable(name: &str) -> bool {
    is_listed(UNANSWERABLE, name)
}

pub(super) fn is_element(name: &str) -> bool {
    name.starts_with("-webkit-") || is_listed(ELEMENTS, name)
}

pub(super) fn is_functional_element(name: &str) -> bool {
    is_listed(FUNCTIONAL_ELEMENTS, name)
}

pub(super) fn is_custom_element_name(name: &str) -> bool {
    const RESERVED: &str = "annotation-xml color-profile font-face font-face-format \
        font-face-name font-face-src font-face-uri missing-glyph";
    name.contains('-') && !is_listed(RESERVED, name)
}

impl PseudoClass {
    /// Looks up a lower-case name.
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "-internal-editable" => Some(Self::Editable),
            "-internal-custom-element" => Some(Self::CustomElement),
            _ if is_listed(NEVER_AT_REST, name) => Some(Self::Never),
            _ => DEFINITIONS.iter().position(|(defined, _)| *defined == name).map(Self::Defined),
        }
    }
}
