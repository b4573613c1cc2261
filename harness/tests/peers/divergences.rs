use nomhtml_harness::peers;
use nomhtml_harness::register::register;
use nomhtml_harness::run::Run;

#[test]
fn the_manual_lists_every_registered_fault() {
    let page = include_str!("../../../docs/divergences.md");
    for entry in &register().divergences {
        assert!(
            page.contains(&format!("`{}`", entry.id)),
            "docs/divergences.md lacks {}",
            entry.id
        );
    }
}

#[test]
fn built_in_peers_show_only_their_registered_faults() {
    for name in ["html5ever-defaults", "html5gum", "html5gum-defaults", "lol_html"] {
        let peer = peers::by_name(name).unwrap();
        let report = Run::against(&*peer).seed(1).cases(5000).run().unwrap();
        assert!(report.findings.is_empty(), "{}", report.findings[0]);
        assert!(!report.known.is_empty(), "no fault of {name} was met");
    }
}
