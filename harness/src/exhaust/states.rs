//! A way into each of the standard's tokenizer states.

use nomhtml::State;

use crate::Case;

/// An input that leaves the tokenizer in one of the standard's states.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The standard's name for the state.
    pub state: &'static str,
    /// Where the input starts. The last start tag is `s`, or `script` in a script.
    pub initial_state: State,
    /// The input.
    pub prefix: &'static str,
    /// The rest of a keyword that the prefix has begun, or that could come next.
    pub completion: &'static str,
}

impl Entry {
    /// The prefix and then `rest`, in the state where the prefix starts.
    pub fn case(&self, rest: &str) -> Case {
        let mut case = Case::new([self.prefix, rest].concat());
        case.options.initial_state = self.initial_state;
        case.options.last_start_tag = match self.initial_state {
            State::ScriptData => Some("script".into()),
            State::Rcdata | State::Rawtext | State::Plaintext => Some("s".into()),
            State::Data | State::Cdata => None,
        };
        case
    }
}

/// The states, their prefixes and their completions, by initial state. A state appears again where
/// what it does depends on the way in.
type Group = (State, &'static [(&'static str, &'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    (State::Data, &[
        ("data", "", ""),
        ("data", "t\r", ""),
        ("tag open", "<", ""),
        ("end tag open", "</", ""),
        ("tag name", "<t", ""),
        ("tag name", "</t", ""),
        ("before attribute name", "<t ", ""),
        ("attribute name", "<t a", ""),
        ("attribute name", "<t a a", ""),
        ("after attribute name", "<t a ", ""),
        ("before attribute value", "<t a=", ""),
        ("attribute value (double-quoted)", "<t a=\"", ""),
        ("attribute value (single-quoted)", "<t a='", ""),
        ("attribute value (unquoted)", "<t a=v", ""),
        ("after attribute value (quoted)", "<t a='v'", ""),
        ("self-closing start tag", "<t/", ""),
        ("bogus comment", "<!x", ""),
        ("markup declaration open", "<!", "[CDATA[c]]>"),
        ("markup declaration open", "<!DOCTYP", "E d>"),
        ("comment start", "<!--", ""),
        ("comment start dash", "<!---", ""),
        ("comment", "<!--c", ""),
        ("comment less-than sign", "<!--<", ""),
        ("comment less-than sign bang", "<!--<!", ""),
        ("comment less-than sign bang dash", "<!--<!-", ""),
        ("comment less-than sign bang dash dash", "<!--<!--", ""),
        ("comment end dash", "<!--c-", ""),
        ("comment end", "<!--c--", ""),
        ("comment end bang", "<!--c--!", ""),
        ("DOCTYPE", "<!DOCTYPE", ""),
        ("before DOCTYPE name", "<!DOCTYPE ", ""),
        ("DOCTYPE name", "<!DOCTYPE d", "PUBLIC 'p'>"),
        ("after DOCTYPE name", "<!DOCTYPE d ", "system 's'>"),
        ("after DOCTYPE public keyword", "<!DOCTYPE d PUBLIC", ""),
        ("before DOCTYPE public identifier", "<!DOCTYPE d PUBLIC ", ""),
        ("DOCTYPE public identifier (double-quoted)", "<!DOCTYPE d PUBLIC \"", ""),
        ("DOCTYPE public identifier (single-quoted)", "<!DOCTYPE d PUBLIC '", ""),
        ("after DOCTYPE public identifier", "<!DOCTYPE d PUBLIC 'p'", ""),
        ("between DOCTYPE public and system identifiers", "<!DOCTYPE d PUBLIC 'p' ", ""),
        ("after DOCTYPE system keyword", "<!DOCTYPE d SYSTEM", ""),
        ("before DOCTYPE system identifier", "<!DOCTYPE d SYSTEM ", ""),
        ("DOCTYPE system identifier (double-quoted)", "<!DOCTYPE d SYSTEM \"", ""),
        ("DOCTYPE system identifier (single-quoted)", "<!DOCTYPE d SYSTEM '", ""),
        ("after DOCTYPE system identifier", "<!DOCTYPE d SYSTEM 's'", ""),
        ("bogus DOCTYPE", "<!DOCTYPE d x", ""),
        ("processing instruction open", "<?", ""),
        ("processing instruction target", "<?t", ""),
        ("processing instruction target", "<?xml", "-stylesheet>"),
        ("after processing instruction target", "<?t ", ""),
        ("processing instruction data", "<?t d", ""),
        ("processing instruction questionable", "<?t d?", ""),
        ("character reference", "&", "lt;"),
        ("character reference", "<t a='&", "lt'>"),
        ("named character reference", "&not", "in;"),
        ("named character reference", "<t a=&not", "in;>"),
        ("ambiguous ampersand", "&zz", ""),
        ("numeric character reference", "&#", ""),
        ("hexadecimal character reference start", "&#x", ""),
        // These two consume nothing of their own: the next character passes through them.
        ("decimal character reference start", "<t a=\"&#", ""),
        ("numeric character reference end", "&#x10FFF", ""),
        ("hexadecimal character reference", "&#xD", ""),
        ("decimal character reference", "&#1", ""),
    ]),
    (State::Rcdata, &[
        ("RCDATA", "", "lt;"),
        ("RCDATA less-than sign", "<", "/s>t"),
        ("RCDATA end tag open", "</", "s>t"),
        ("RCDATA end tag name", "</s", ""),
    ]),
    (State::Rawtext, &[
        ("RAWTEXT", "", "lt;"),
        ("RAWTEXT less-than sign", "<", "/s>t"),
        ("RAWTEXT end tag open", "</", "s>t"),
        ("RAWTEXT end tag name", "</s", ""),
    ]),
    (State::ScriptData, &[
        ("script data", "", "script>t"),
        ("script data less-than sign", "<", "script>t"),
        ("script data end tag open", "</", "script>t"),
        ("script data end tag name", "</script", ""),
        ("script data escape start", "<!", ""),
        ("script data escape start dash", "<!-", ""),
        ("script data escaped", "<!--c", "script></script>t"),
        ("script data escaped dash", "<!--c-", ""),
        ("script data escaped dash dash", "<!--", ""),
        ("script data escaped less-than sign", "<!--<", "script></script>t"),
        ("script data escaped end tag open", "<!--</", "script>t"),
        ("script data escaped end tag name", "<!--</script", ""),
        ("script data double escape start", "<!--<script", ""),
        ("script data double escaped", "<!--<script>", "script></script>t"),
        ("script data double escaped dash", "<!--<script>-", ""),
        ("script data double escaped dash dash", "<!--<script>--", ""),
        ("script data double escaped less-than sign", "<!--<script><", "script></script>t"),
        ("script data double escape end", "<!--<script></script", ""),
    ]),
    (State::Plaintext, &[("PLAINTEXT", "", "")]),
    (State::Cdata, &[
        ("CDATA section", "", ""),
        ("CDATA section bracket", "]", ""),
        ("CDATA section end", "]]", ""),
    ]),
];

/// At least one way into every state.
pub fn entries() -> impl Iterator<Item = Entry> {
    GROUPS.iter().flat_map(|&(initial_state, states)| {
        states.iter().map(move |&(state, prefix, completion)| Entry {
            state,
            initial_state,
            prefix,
            completion,
        })
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_state_has_an_entry() {
        let states = std::collections::HashSet::<_>::from_iter(super::entries().map(|it| it.state));
        assert_eq!(states.len(), 85);
    }
}
