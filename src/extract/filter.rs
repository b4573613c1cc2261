//! Chooses links by their scheme and host.

use std::str::FromStr;

use url::{ParseError, Url};

use super::resolve::{Address, parse_host};

/// Which links to keep. The default keeps http and https, and relative links that have no base.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinkFilter {
    /// The schemes allowed.
    pub schemes: Schemes,
    /// The hosts allowed; if there are none, any.
    pub hosts: Vec<HostPattern>,
}

/// The schemes that a [`LinkFilter`] allows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schemes {
    /// http and https, and relative links that have no base.
    #[default]
    Web,
    /// These, in any case and without the colon.
    Only(Vec<String>),
    /// Any, and also what is not a URL.
    All,
}

impl LinkFilter {
    /// Whether a link to `address` is kept. One whose scheme or host is unknown is on no list.
    pub fn allows(&self, address: &Address) -> bool {
        let allows_scheme = match (&self.schemes, address.scheme()) {
            (Schemes::All, _) => true,
            (Schemes::Web, None) => matches!(address, Address::Relative(_)),
            (Schemes::Web, Some(scheme)) => matches!(scheme, "http" | "https"),
            (Schemes::Only(schemes), scheme) => scheme
                .is_some_and(|it| schemes.iter().any(|listed| listed.eq_ignore_ascii_case(it))),
        };
        let is_listed = |pattern: &HostPattern| address.host().is_some_and(|it| pattern.names(it));
        allows_scheme && (self.hosts.is_empty() || self.hosts.iter().any(is_listed))
    }
}

/// `example.com` for that host alone, or `*.example.com` for it and every host under it.
///
/// ```
/// use nomhtml::extract::HostPattern;
///
/// let pattern: HostPattern = "*.München.example".parse()?;
/// assert!(pattern.matches(&"https://www.xn--mnchen-3ya.example:8080/".parse()?));
/// assert!(!pattern.matches(&"https://münchen.example@other.example/".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HostPattern {
    host: String,
    with_subdomains: bool,
}

impl HostPattern {
    /// Whether the host of `url` is one that the pattern names.
    pub fn matches(&self, url: &Url) -> bool {
        self.names(url.host_str().unwrap_or_default())
    }

    fn names(&self, host: &str) -> bool {
        match host.trim_end_matches('.').strip_suffix(&self.host) {
            Some("") => true,
            Some(before) => self.with_subdomains && before.ends_with('.'),
            None => false,
        }
    }
}

impl FromStr for HostPattern {
    type Err = ParseError;

    fn from_str(pattern: &str) -> Result<Self, ParseError> {
        let parent = pattern.strip_prefix("*.");
        let host = parse_host(parent.unwrap_or(pattern).trim_end_matches('.'))?;
        Ok(Self { host, with_subdomains: parent.is_some() })
    }
}
